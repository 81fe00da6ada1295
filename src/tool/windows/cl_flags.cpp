// cl's flags, each of which is honoured, known to change nothing, or refused.
//
// Clang's driver implements most. It takes many others and does nothing, and reads any unknown word
// that begins with /o or /w as one of those two flags. So these tables go by the text that was
// typed, without its slash or dash. A name that ends in `*` stands for all that begin so.
#include "tool/windows/cl_flags.h"

#include "tool/command/microsoft_words.h"
#include "tool/windows/cl_warning_flags.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"

namespace tenon::tool {
namespace {

/// Clang's driver deals with these, though a name of a later table covers them.
constexpr llvm::StringRef clangsOwnFlags =
    "arch:IA32 arch:SSE arch:SSE2 arch:AVX arch:AVX2 arch:AVX512 arch:AVX512F "
    "arch:AVX10.1 arch:AVX10.2 openmp:experimental RTC1 RTCs RTCu RTCsu RTCus "
    "d1PP d1reportAllClassLayout d2epilogunwind* external:I* external:env:* external:W* "
    "std:c11 std:c17 std:clatest std:c++14 std:c++17 std:c++20 std:c++23preview std:c++latest";

constexpr llvm::StringRef flagsWithoutEffect =
    // They tune cl's optimiser, its own files or its reports.
    "Bt Bt+ d2* experimental:deterministic experimental:external external:* favor* FR* Fr* G1 G2 "
    "GL GL- Gm Gm- GZ MP* options:strict Qfast_transcendentals Qimprecise_fwaits Qpar Qpar- "
    "Qpar-report* analyze- clr- experimental:module- Qspectre- Qvec-report* V WL Wp64 Yd Yl* Zf "
    "volatileMetadata volatileMetadata- "
    // Clang is conforming in these ways anyway.
    "execution-charset:.65001 source-charset:.65001 "
    "experimental:c11atomics experimental:preprocessor Zc:checkGwOdr* Zc:enumTypes Zc:externC "
    "Zc:externConstexpr Zc:gotoScope Zc:hiddenFriend Zc:implicitNoexcept Zc:lambda "
    "Zc:noexceptTypes Zc:nrvo Zc:preprocessor Zc:referenceBinding Zc:static_assert "
    "Zc:templateScope Zc:throwingNew* Zc:zeroSizeArrayNew Ze "
    // They ask cl to accept more, so what depends on them is an error.
    "Zc:inline- Zc:preprocessor- Zc:referenceBinding- Zc:rvalueCast- Zc:strictStrings- Zc:ternary-";

constexpr llvm::StringRef refusedClFlags =
    "AI* analyze analyze:* arch:* arm64EC await* clr* constexpr:* d1* doc* dynamicdeopt* "
    "experimental:* exportHeader fastfail fpcvt:* fsanitize-address* FU* Fx Ge GH Gh GT H "
    "headerName* headerUnit* homeparams ifc* interface internalPartition jumptablerdata "
    "kernel LN openmp:* QIfist Qsafe_fp_loads Qspectre* reference RTC* scanDependencies* "
    "sourceDependencies* std:* translateInclude Za Zg ZW*";

/// What follows the name goes after the replacement.
struct Respelling {
  llvm::StringRef names;
  llvm::StringRef replacement;
};

constexpr Respelling respellings[] = {
    {"arch:SSE4.2", "-msse4.2"},
    {"ZI", "/Z7"},
    {"u", "/clang:-undef"},
    {"std:c++11", "/std:c++14"}, // cl has no older mode.
    {"std:c++23", "/std:c++23preview"},
    {"pathmap:*", "/clang:-ffile-prefix-map="},
    {"constexpr:depth*", "/clang:-fconstexpr-depth="},
    {"constexpr:steps*", "/clang:-fconstexpr-steps="},
    {"constexpr:backtrace*", "/clang:-fconstexpr-backtrace-limit="},
};

/// What follows the first of the names that covers `text`.
std::optional<llvm::StringRef> restAfter(llvm::StringRef names, llvm::StringRef text) {
  for (llvm::StringRef name : llvm::split(names, ' '))
    if (name.consume_back("*") ? text.starts_with(name) : text == name)
      return text.drop_front(name.size());
  return std::nullopt;
}

/// Clang's driver would take it for an input, or for a flag that it ignores.
bool isUnknownWord(const llvm::opt::Arg &flag, llvm::StringRef word) {
  if (!word.starts_with("/") || isAbsolutePathNotFlag(word))
    return false;
  return flag.getOption().matches(clang::options::OPT_INPUT) ||
         (flag.getSpelling() == "/w" && word != "/w" && !isAboutNumberedWarning(word.drop_front()));
}

/// The linker's flags for one of cl's. Nothing if it is not for the linker.
std::optional<llvm::opt::ArgStringList> linkerFlagsFor(const llvm::opt::Arg &flag,
                                                       DriverLine &driver) {
  using enum clang::options::ID;
  const llvm::opt::Option &option = flag.getOption();
  if (option.matches(OPT__SLASH_link))
    return llvm::opt::ArgStringList(flag.getValues().begin(), flag.getValues().end());
  if (option.matches(OPT__SLASH_F))
    return {{driver.save(llvm::Twine("/stack:") + flag.getValue())}};
  if (option.matches(OPT__SLASH_Fm))
    return {{*flag.getValue() ? driver.save(llvm::Twine("/map:") + flag.getValue()) : "/map"}};
  return std::nullopt;
}

bool isCxxStandard(const llvm::opt::Arg *flag) {
  return llvm::StringRef(flag->getValue()).starts_with("c++");
}

/// cl takes one /std for each language, and Clang's driver only the last of all. Its default for C
/// is C17, which serves where both languages are compiled.
bool givesWayToOtherStandard(const llvm::opt::Arg &flag, const llvm::opt::ArgList &flags) {
  using enum clang::options::ID;
  if (!flag.getOption().matches(OPT__SLASH_std))
    return false;
  const auto isCxx = [](const DriverInput &input) {
    return input.type != clang::driver::types::TY_INVALID &&
           clang::driver::types::isCXX(input.type);
  };
  const bool compilesCxx =
      flags.hasArg(OPT__SLASH_Tp) ||
      flags.hasFlag(OPT__SLASH_TP, OPT__SLASH_TC, llvm::any_of(inputsOf(flags), isCxx));
  const auto isWanted = [&](const llvm::opt::Arg *each) {
    return isCxxStandard(each) == compilesCxx;
  };
  return !isWanted(&flag) && llvm::any_of(flags.filtered(OPT__SLASH_std), isWanted);
}

llvm::Error adaptClFlag(const CommandLine &line, const ClangWords &typed, DriverLine &driver) {
  using enum clang::options::ID;
  const llvm::opt::Arg &flag = *typed.flag;
  const llvm::StringRef word = typed.words.front();
  if (flag.getOption().matches(OPT_INPUT) &&
      (!word.starts_with("/") || isAbsolutePathNotFlag(word)))
    return llvm::Error::success();
  const llvm::StringRef text = word.drop_front();
  if (givesWayToOtherStandard(flag, line.flags)) {
    driver.replace(flag, {});
    return llvm::Error::success();
  }
  if (restAfter(clangsOwnFlags, text))
    return llvm::Error::success();
  for (const Respelling &each : respellings)
    if (const std::optional<llvm::StringRef> rest = restAfter(each.names, text)) {
      driver.replace(flag, {driver.save(each.replacement + *rest)});
      return llvm::Error::success();
    }
  if (restAfter(flagsWithoutEffect, text)) {
    driver.replace(flag, {});
    return llvm::Error::success();
  }
  if (restAfter(refusedClFlags, text) || flag.getOption().matches(OPT__SLASH_Zc) ||
      (flag.getOption().matches(OPT__SLASH_F) && !llvm::isDigit(*flag.getValue())))
    return refuseClFlag(typed);
  if (isUnknownWord(flag, word))
    return llvm::createStringError("unknown option or missing file '" + word + "'");
  if (const std::optional<llvm::opt::ArgStringList> forLinker = linkerFlagsFor(flag, driver)) {
    llvm::opt::ArgStringList words;
    for (const char *each : line.links() ? *forLinker : llvm::opt::ArgStringList())
      words.append({"-Xlinker", each});
    driver.replace(flag, words);
  }
  return llvm::Error::success();
}

} // namespace

llvm::Error refuseClFlag(const ClangWords &typed) {
  const llvm::SmallVector<llvm::StringRef, 2> words(typed.words.begin(), typed.words.end());
  return llvm::createStringError("unsupported option '" + llvm::join(words, " ") +
                                 "': Tenon does not implement it");
}

llvm::Error adaptClFlags(const CommandLine &line, DriverLine &driver) {
  if (!line.subcommand->isCl())
    return llvm::Error::success();
  if (llvm::Error error = line.checkFinished())
    return error;
  if (!line.target.isMicrosoft())
    return llvm::createStringError("unsupported target '" +
                                   line.flags.getLastArgValue(clang::options::OPT_target) +
                                   "': with cl's flags, Tenon compiles for x86_64-pc-windows-msvc "
                                   "and i686-pc-windows-msvc");
  for (const ClangWords &typed : line.clangWords)
    if (llvm::Error error = adaptClFlag(line, typed, driver))
      return error;
  adaptClWarnings(line, driver);
  // Without /EH, cl only warns of `try` and `throw`.
  using enum clang::options::ID;
  if (!line.flags.hasArg(OPT__SLASH_EH, OPT__SLASH_GX, OPT__SLASH_GX_))
    driver.addDefaults({"-Xclang", "-fcxx-exceptions", "-Xclang", "-fexceptions"});
  return llvm::Error::success();
}

} // namespace tenon::tool
