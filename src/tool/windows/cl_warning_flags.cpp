// Which warnings stop a compile that has cl's flags.
#include "tool/windows/cl_warning_flags.h"

#include "tool/support/cl_warnings.h"

#include "llvm/ADT/StringExtras.h"

namespace tenon::tool {
namespace {

/// Clang makes errors of these, and cl compiles them.
constexpr llvm::StringRef acceptedByCl =
    "implicit-function-declaration implicit-int incompatible-function-pointer-types "
    "incompatible-pointer-types int-conversion return-mismatch c++11-narrowing "
    "dynamic-exception-spec invalid-specialization invalid-token-paste "
    "missing-template-arg-list-after-template-kw "
    "register";

/// These are parts of warnings that cl has, and it lacks them.
constexpr llvm::StringRef partsThatClLacks =
    "unused-const-variable sometimes-uninitialized uninitialized-const-pointer "
    "uninitialized-const-reference";

struct WarningWishes {
  int level = 1;
  bool areErrors = false;
  /// The letter or digit that the last flag for a number has after its `w`.
  llvm::SmallDenseMap<int, char> byNumber;

  /// Returns whether the word is replaced by the flags that `adaptClWarnings` adds.
  bool take(llvm::StringRef text) {
    if (text == "WX" || text == "WX-") {
      areErrors = text == "WX";
      return true;
    }
    if (int number = 0; isAboutNumberedWarning(text) && !text.substr(2).getAsInteger(10, number))
      byNumber[number] = text[1];
    else if (text == "w" || text == "Wall")
      level = text == "w" ? 0 : 4;
    else if (text.size() == 2 && text[0] == 'W' && llvm::isDigit(text[1]))
      level = text[1] - '0';
    return false;
  }

  /// Clang's flag for a warning up to its name, or nothing.
  llvm::StringRef flagFor(const ClWarning &warning) const {
    int ownLevel = warning.level;
    for (const int number : warning.numbers) {
      const char wish = number ? byNumber.lookup(number) : '\0';
      if (wish == 'd' || wish == 'e')
        return wish == 'd' ? "-Wno-" : "-Werror=";
      if (llvm::isDigit(wish))
        ownLevel = wish - '0';
    }
    return ownLevel > level ? "" : areErrors ? "-Werror=" : "-W";
  }
};

} // namespace

bool isAboutNumberedWarning(llvm::StringRef text) {
  return text.consume_front("w") && text.size() > 1 &&
         llvm::StringRef("1234deo").contains(text.front()) &&
         llvm::all_of(text.drop_front(), llvm::isDigit);
}

void adaptClWarnings(const CommandLine &line, DriverLine &driver) {
  WarningWishes wishes;
  for (const ClangWords &typed : line.clangWords)
    if (const llvm::StringRef word = typed.words.front();
        word.starts_with("/") || word.starts_with("-"))
      if (wishes.take(word.drop_front()))
        driver.replace(*typed.flag, {});

  llvm::opt::ArgStringList defaults, silenced;
  const auto spare = [&](llvm::StringRef groups) {
    for (const llvm::StringRef group : llvm::split(groups, ' '))
      defaults.push_back(driver.save("-Wno-error=" + group));
  };
  spare(acceptedByCl);
  // /W3 would turn on again what a default has turned off, but it leaves an error as it is.
  for (const ClWarning &warning : clWarnings())
    if (const llvm::StringRef flag = wishes.flagFor(warning); !flag.empty())
      (flag == "-Wno-" ? silenced : defaults).push_back(driver.save(flag + warning.group));
  if (wishes.areErrors)
    spare(partsThatClLacks);
  driver.addDefaults(defaults);
  driver.append(silenced);
}

} // namespace tenon::tool
