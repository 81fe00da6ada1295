// Files and directories.
// REQUIRES: msvc-stl
// RUN: %check-microsoft -stdlib=msvc -std=c++17 %s
#include "check.h"

#include <filesystem>
#include <fstream>
#include <set>

namespace fs = std::filesystem;
using namespace std::chrono_literals;

int main(int, char **argv) {
  const fs::path root = fs::absolute(argv[0]) += ".files";
  fs::remove_all(root);
  CHECK(fs::create_directories(root / "a/b") && !fs::create_directories(root / "a/b"));
  fs::current_path(root);
  CHECK(fs::equivalent(fs::current_path(), root) && fs::canonical("a/b/..") == fs::canonical("a"));
  CHECK(fs::is_directory(fs::temp_directory_path()) && fs::absolute("").empty());

  std::ofstream(fs::path("a/one")) << "12345";
  CHECK(fs::file_size("a/one") == 5 && fs::is_regular_file("a/one") && !fs::exists("a/none/x"));
  std::error_code error;
  CHECK(!fs::create_directory("a/one", error) && error == std::errc::file_exists);
  CHECK(fs::copy_file("a/one", "two") && !fs::copy_file("a/one", "two", error) && error);
  CHECK(!fs::copy_file("a/one", "two", fs::copy_options::skip_existing));
  CHECK(!fs::copy_file("two", "two", fs::copy_options::overwrite_existing, error) && error);
  fs::resize_file("two", 9);
  const auto later = fs::last_write_time("a/one") + 1h;
  fs::last_write_time("two", later);
  CHECK(fs::last_write_time("two") == later);
  CHECK(!fs::copy_file("a/one", "two", fs::copy_options::update_existing));
  CHECK(fs::copy_file("two", "a/one", fs::copy_options::update_existing) &&
        fs::file_size("a/one") == 9);

  fs::create_hard_link("two", "linked");
  CHECK(fs::hard_link_count("two") == 2 && fs::equivalent("two", "linked") &&
        !fs::equivalent("two", "a/one"));
  // Making a symbolic link takes a privilege, and Wine cannot.
  fs::create_symlink("two", "symbolic", error);
  CHECK(error ? !fs::exists("symbolic")
              : fs::read_symlink("symbolic") == "two" && fs::remove("symbolic"));
  fs::rename("linked", "a/b/three");
  fs::copy("a", "c", fs::copy_options::recursive);
  std::set<std::string> names;
  for (const fs::directory_entry &entry : fs::recursive_directory_iterator("c"))
    names.insert(entry.path().generic_string() + (entry.is_directory() ? "/" : ""));
  CHECK(names == std::set<std::string>{"c/b/", "c/b/three", "c/one"});

  fs::permissions("c/one", fs::perms::owner_read);
  CHECK((fs::status("c/one").permissions() & fs::perms::owner_write) == fs::perms::none);
  CHECK(fs::space("two").capacity == fs::space(".").capacity && fs::space(".").capacity > 0);
  CHECK(fs::u8path("\xE2\x82\xAC").native() == L"\u20ac");
  try {
    (void)fs::file_size("none");
    CHECK(!"reached");
  } catch (const fs::filesystem_error &failure) {
    CHECK(failure.code() == std::errc::no_such_file_or_directory && failure.path1() == "none");
  }
  CHECK(!fs::remove("c", error) && error == std::errc::directory_not_empty && !fs::remove("none"));
  fs::create_directory("guarded");
  fs::copy_file("two", "kept");
  fs::rename("guarded", "kept", error);
  CHECK(error && fs::is_regular_file("kept"));
  fs::rename("guarded", "guarded");
  fs::rename("guarded", "Guarded");
  fs::last_write_time("kept", fs::file_time_type(), error);
  CHECK(error == std::errc::invalid_argument);
  fs::create_hard_link("kept", "other name");
  fs::permissions("kept", fs::perms::owner_read);
  CHECK(fs::remove("other name") && !fs::exists("other name"));
  CHECK((fs::status("kept").permissions() & fs::perms::owner_write) == fs::perms::none);
  CHECK(fs::remove("kept") && fs::remove("Guarded"));
  fs::current_path(root.parent_path());
  CHECK(fs::remove_all(root) == 10 && !fs::exists(root));
}
