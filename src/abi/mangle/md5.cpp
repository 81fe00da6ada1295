// The MD5 digest of RFC 1321, which stands in for a Microsoft symbol that is too long.
#include "abi/mangle/md5.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace tenon::abi {
namespace {

using Md5State = std::array<uint32_t, 4>;

void digestBlock(Md5State &state, std::string_view block) {
  constexpr int rotations[4][4] = {
      {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
  auto [a, b, c, d] = state;
  for (size_t step = 0; step < 64; ++step) {
    size_t round = step / 16;
    std::array mixes = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
    std::array indices = {step, 5 * step + 1, 3 * step + 5, 7 * step};
    uint32_t word = 0;
    for (size_t byte = 0; byte < 4; ++byte)
      word |= uint32_t{static_cast<uint8_t>(block[indices[round] % 16 * 4 + byte])} << (8 * byte);
    auto constant =
        static_cast<uint32_t>(std::ldexp(std::fabs(std::sin(static_cast<double>(step + 1))), 32));
    uint32_t next = b + std::rotl(a + mixes[round] + constant + word, rotations[round][step % 4]);
    a = d;
    d = c;
    c = b;
    b = next;
  }
  state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d};
}

} // namespace

std::string md5Of(std::string message) {
  uint64_t bits = uint64_t{message.size()} * 8;
  message += '\x80';
  message.append((120 - message.size() % 64) % 64, '\0');
  for (int byte = 0; byte < 8; ++byte)
    message += static_cast<char>(bits >> (8 * byte));

  Md5State state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  for (size_t at = 0; at < message.size(); at += 64)
    digestBlock(state, std::string_view(message).substr(at, 64));

  std::string digest;
  for (uint32_t word : state)
    for (int shift : {4, 0, 12, 8, 20, 16, 28, 24})
      digest += "0123456789abcdef"[(word >> shift) & 15];
  return digest;
}

} // namespace tenon::abi
