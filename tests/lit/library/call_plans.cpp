// Call plans are right down to the register: a trampoline puts each argument where the plan says,
// calls a function that Clang compiled, and takes the result from where the plan says.
// RUN: %clangxx -std=c++20 -I%root/include %s -L%build/lib -ltenon-abi -Wl,-rpath,%build/lib -o %t
// RUN: %t
#include "check.h"
#include "tenon/abi.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <random>
#include <utility>

struct Machine {
  uint64_t general[10];
  unsigned char vector[8][16];
  unsigned char x87[2][16];
  uint64_t x87Count;
  unsigned char stack[1024];
};
static_assert(offsetof(Machine, x87Count) == 240 && offsetof(Machine, stack) == 248);

extern "C" void enter(Machine *machine, void *function);
asm(R"(
  .intel_syntax noprefix
enter:
  push rbx
  mov rbx, rdi
  mov r11, rsi
  sub rsp, 1024
  mov rdi, rsp
  lea rsi, [rbx + 248]
  mov ecx, 1024
  rep movsb
  .irp n, 0,1,2,3,4,5,6,7
  movups xmm\n, [rbx + 80 + 16 * \n]
  .endr
  mov rax, [rbx]
  mov rcx, [rbx + 8]
  mov rdx, [rbx + 16]
  mov rsi, [rbx + 48]
  mov rdi, [rbx + 56]
  mov r8, [rbx + 64]
  mov r9, [rbx + 72]
  call r11
  mov [rbx], rax
  mov [rbx + 16], rdx
  movups [rbx + 80], xmm0
  movups [rbx + 96], xmm1
  cmp qword ptr [rbx + 240], 0
  je .Ldone
  fstp tbyte ptr [rbx + 208]
.Ldone:
  add rsp, 1024
  pop rbx
  ret
  .att_syntax
)");

tenon::Context context("x86_64-pc-linux-gnu", TENON_CLANG_DIALECT);

/// A type, with which of its bytes hold its value.
struct Shape {
  tenon::Type type;
  std::vector<char> holdsValue;
};

typedef float Floats __attribute__((vector_size(16)));
template <typename First, typename Second> struct Pair {
  First first;
  Second second;
};
template <typename Element> struct Triple {
  Element elements[3];
};

Shape scalar(tenon::Type type, size_t valueSize = 16) {
  Shape shape{type, std::vector<char>(type.size().value())};
  std::fill_n(shape.holdsValue.begin(), std::min(valueSize, shape.holdsValue.size()), true);
  return shape;
}

Shape record(const std::vector<Shape> &parts) {
  static int count = 0;
  auto made = tenon::Class::declare(context.name("Record" + std::to_string(count++)));
  std::vector<tenon::Field> fields;
  for (const Shape &part : parts)
    fields.push_back(made.addField("part", part.type));
  CHECK(made.complete());
  Shape shape{made.type(), std::vector<char>(made.layout()->size)};
  for (size_t index = 0; index < parts.size(); ++index)
    std::ranges::copy(parts[index].holdsValue,
                      shape.holdsValue.begin() + fields[index].layout()->offset);
  return shape;
}

Shape shapeOf(char *) {
  return scalar(context.builtin(TENON_CHAR));
}
Shape shapeOf(unsigned short *) {
  return scalar(context.builtin(TENON_UNSIGNED_SHORT));
}
Shape shapeOf(int *) {
  return scalar(context.builtin(TENON_INT));
}
Shape shapeOf(long *) {
  return scalar(context.builtin(TENON_LONG));
}
Shape shapeOf(float *) {
  return scalar(context.builtin(TENON_FLOAT));
}
Shape shapeOf(double *) {
  return scalar(context.builtin(TENON_DOUBLE));
}
Shape shapeOf(long double *) {
  return scalar(context.builtin(TENON_LONG_DOUBLE), 10);
}
Shape shapeOf(__int128 *) {
  return scalar(context.builtin(TENON_INT128));
}
Shape shapeOf(Floats *) {
  return scalar(context.builtin(TENON_FLOAT).vector(4));
}
template <typename Element> Shape shapeOf(Triple<Element> *) {
  return record(std::vector(3, shapeOf(static_cast<Element *>(nullptr))));
}
template <typename First, typename Second> Shape shapeOf(Pair<First, Second> *) {
  return record({shapeOf(static_cast<First *>(nullptr)), shapeOf(static_cast<Second *>(nullptr))});
}

constexpr unsigned mix(unsigned seed, unsigned salt) {
  unsigned value = (seed * 31 + salt) * 0x9e3779b1;
  return ((value ^ (value >> 15)) * 0x85ebca6b) >> 8;
}
template <unsigned Seed>
using Scalar = __type_pack_element<mix(Seed, 1) % 12, char, unsigned short, int, int, long, float,
                                   float, double, double, long double, __int128, Floats>;
template <unsigned Seed>
using Random = __type_pack_element<mix(Seed, 2) % 6, Scalar<Seed>, Scalar<Seed>, Scalar<Seed>,
                                   Triple<Scalar<Seed>>, Pair<Scalar<Seed>, Scalar<Seed + 1>>,
                                   Pair<Pair<Scalar<Seed>, Scalar<Seed + 1>>, Scalar<Seed + 2>>>;

struct alignas(16) Bytes : std::array<unsigned char, 64> {};
std::array<Bytes, 16> received;
Bytes returned;

template <typename Result, typename... Parameters> Result answer(Parameters &...arguments) {
  Bytes *next = received.data();
  (memcpy(next++, &arguments, sizeof arguments), ...);
  Result result;
  memcpy(&result, &returned, sizeof result);
  return result;
}
template <typename Result, typename... Parameters> Result systemV(Parameters... arguments) {
  return answer<Result>(arguments...);
}
template <typename Result, typename... Parameters>
[[gnu::ms_abi]] Result win64(Parameters... arguments) {
  return answer<Result>(arguments...);
}

void *placeOf(Machine &machine, const tenon_piece &piece) {
  void *places[] = {&machine.general[piece.index % 10], machine.vector[piece.index % 8],
                    machine.x87[piece.index % 2], machine.stack + piece.index};
  return places[piece.kind];
}

void pass(Machine &machine, const tenon_value_plan &plan, Bytes &value) {
  for (const tenon_piece &piece : std::span(plan.pieces, plan.piece_count)) {
    void *address = value.data() + piece.offset;
    bool isNegative = plan.extension == TENON_SIGN_EXTEND && value[piece.size - 1] >= 0x80;
    if (plan.extension != TENON_NO_EXTENSION)
      memset(placeOf(machine, piece), isNegative ? 0xff : 0, 4);
    memcpy(placeOf(machine, piece), piece.is_address ? &address : address,
           piece.is_address ? 8 : piece.size);
  }
}

bool areEqual(const Shape &shape, const Bytes &left, const Bytes &right) {
  for (size_t index = 0; index < shape.holdsValue.size(); ++index)
    if (shape.holdsValue[index] && left[index] != right[index])
      return false;
  return true;
}

void checkCall(void *function, unsigned convention, const Shape &result,
               const std::vector<Shape> &parameters) {
  static std::mt19937 random;
  auto noise = [] {
    Bytes bytes;
    std::ranges::generate(bytes, [] { return static_cast<unsigned char>(random()); });
    return bytes;
  };
  std::vector<tenon::Type> types;
  for (const Shape &parameter : parameters)
    types.push_back(parameter.type);
  const tenon_call_plan *plan = result.type.function(types, convention).callPlan();
  CHECK(plan && plan->argument_count == parameters.size() && plan->stack_size <= 1024);

  Machine machine{};
  std::array<Bytes, 16> sent;
  for (size_t index = 0; index < parameters.size(); ++index)
    pass(machine, plan->arguments[index], sent[index] = noise());
  Bytes outcome{};
  const tenon_piece &first = plan->result.pieces[0];
  if (first.is_address)
    pass(machine, plan->result, outcome);
  machine.x87Count = first.kind == TENON_X87_REGISTER;
  returned = noise();
  enter(&machine, function);

  for (const tenon_piece &piece : std::span(plan->result.pieces, plan->result.piece_count))
    if (!piece.is_address)
      memcpy(outcome.data() + piece.offset, placeOf(machine, piece), piece.size);
  CHECK(areEqual(result, outcome, returned));
  for (size_t index = 0; index < parameters.size(); ++index)
    CHECK(areEqual(parameters[index], sent[index], received[index]));
}

template <typename Result, typename... Parameters> void checkSignature() {
  Shape result = shapeOf(static_cast<Result *>(nullptr));
  std::vector<Shape> parameters{shapeOf(static_cast<Parameters *>(nullptr))...};
  checkCall(reinterpret_cast<void *>(systemV<Result, Parameters...>), 0, result, parameters);
  checkCall(reinterpret_cast<void *>(win64<Result, Parameters...>), TENON_MS_ABI, result,
            parameters);
}

template <unsigned Seed, unsigned... Indices>
void checkSeed(std::integer_sequence<unsigned, Indices...>) {
  checkSignature<Random<Seed * 64>, Random<Seed * 64 + 4 * Indices + 4>...>();
}

int main() {
  []<unsigned... Seeds>(std::integer_sequence<unsigned, Seeds...>) {
    (checkSeed<Seeds>(std::make_integer_sequence<unsigned, mix(Seeds, 3) % 15>()), ...);
  }(std::make_integer_sequence<unsigned, 150>());
}
