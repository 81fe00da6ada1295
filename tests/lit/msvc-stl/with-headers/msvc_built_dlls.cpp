// Strings, containers, streams and exceptions cross to MSVC-built DLLs and back, in a debug build too.
// REQUIRES: msvc-stl, conda-forge
// RUN: export WINEPATH=%msvc-built/bin
// DEFINE: %{build} = %check-windows -stdlib=msvc -std=c++20 -isystem %msvc-built/include -L%msvc-built/lib -lfmt -lyaml-cpp %s
// RUN: %{build}
// RUN: %{build} -O0 -fms-runtime-lib=dll_dbg
#define FMT_SHARED
#include "check.h"

#include <fmt/format.h>
#include <fmt/os.h>
#include <sstream>
#include <yaml-cpp/yaml.h>

int main() {
  std::istringstream input(
      "name: a text that is too long for a string's own buffer\nsizes: [1, 2, 3]\n---\n7");
  const std::vector<YAML::Node> documents = YAML::LoadAll(input);
  CHECK(documents.size() == 2 && documents[1].as<int>() == 7);
  CHECK(documents[0]["name"].as<std::string>().starts_with("a text"));
  CHECK(documents[0]["sizes"].as<std::vector<int>>() == std::vector{1, 2, 3});
  std::ostringstream output;
  output << documents[0]["sizes"];
  CHECK(output.str() == "[1, 2, 3]");

  // Large blocks are laid out differently from small ones, and each side frees the other's.
  const std::vector<unsigned char> bytes(10000, 0xAB);
  CHECK(YAML::DecodeBase64(YAML::EncodeBase64(bytes.data(), bytes.size())) == bytes);
  CHECK(fmt::format("{:>9000}", std::string("end")).ends_with(" end"));

  try {
    YAML::Load(std::string("a: [1,\n}"));
    CHECK(!"reached");
  } catch (const YAML::ParserException &error) {
    CHECK(error.mark.line == 1 && std::string(error.what()).ends_with(error.msg));
  }
  try {
    (void)fmt::format(fmt::runtime("{:d}"), std::string("text"));
    CHECK(!"reached");
  } catch (const fmt::format_error &error) {
    CHECK(std::string(error.what()) == "invalid format specifier");
  }
  try {
    fmt::file("no such file", fmt::file::RDONLY);
    CHECK(!"reached");
  } catch (const std::system_error &error) {
    CHECK(error.code() == std::errc::no_such_file_or_directory);
  }
}
