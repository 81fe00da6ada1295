// GNU's linker flags on Windows, each of which is honoured or refused: lld-link would ignore it.
#include "tool/windows/linker_flags.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace tenon::tool {
namespace {

/// Names stand without dashes, since GNU's linker takes one or two. A name that ends in `=` takes
/// any value, which follows the replacement.
struct Translation {
  llvm::StringRef names;
  /// Empty where lld-link does so anyway.
  llvm::StringRef replacement;
};

constexpr Translation translations[] = {
    // It searches all archives again and again, imports only what is used and leaves nothing
    // undefined. The others change only what is printed, or the link's speed.
    {"start-group end-group ( ) as-needed no-undefined z=defs v O0 O1 O2 O3", ""},
    {"mconsole", "/subsystem:console"},
    {"mwindows", "/subsystem:windows"},
    {"gc-sections", "/opt:ref"},
    {"no-gc-sections", "/opt:noref"},
    {"icf=all", "/opt:icf"},
    {"icf=safe", "/opt:safeicf"},
    {"icf=none", "/opt:noicf"},
    {"s S strip-all strip-debug", "/debug:none"},
    {"allow-multiple-definition z=muldefs", "/force:multiple"},
    {"fatal-warnings", "/WX"},
    {"no-fatal-warnings", "/WX:no"},
    {"build-id", "/build-id"},
    {"dynamicbase", "/dynamicbase"},
    {"nxcompat", "/nxcompat"},
    {"high-entropy-va", "/highentropyva"},
    {"large-address-aware", "/largeaddressaware"},
    {"no-insert-timestamp", "/timestamp:0"},
    {"e= entry=", "/entry:"},
    {"u= undefined=", "/includeoptional:"},
    {"require-defined=", "/include:"},
    {"L= library-path=", "/libpath:"},
    {"Map=", "/map:"},
    {"out-implib=", "/implib:"},
    {"subsystem=", "/subsystem:"},
    {"stack=", "/stack:"},
    {"heap=", "/heap:"},
    {"image-base=", "/base:"},
};

/// lld-link's flags that take no value, and those with two dashes.
constexpr llvm::StringRef plainLinkFlags =
    "? allowbind allowisolation appcontainer brepro call-graph-profile-sort cetcompat "
    "cetcompatstrict cetdynamicapisinproc cetipvalidationrelaxed debug demangle dll driver "
    "emittoolversioninfo end-lib fastfail fat-lto-objects fixed force functionpadmin help "
    "highentropyva hotpatchcompatible incremental inferasanlibs integritycheck largeaddressaware "
    "lldignoreenv lldmap lldsavetemps ltcg manifest map nodbgdirmerge nodefaultlib noentry noexp "
    "noimplib nologo pdbcompress prefetch-inputs profile release safeseh start-lib summary "
    "thinlto-emit-imports-files thinlto-index-only time tsaware verbose wholearchive wx "
    "-color-diagnostics -no-color-diagnostics -rsp-quoting -time-trace -time-trace-granularity "
    "-version";

bool isAmong(llvm::StringRef names, const llvm::Twine &name) {
  return llvm::is_contained(llvm::split(names, ' '), name.str());
}

/// Apart from those, it takes `-name:value`, in any letter case.
bool isLinkFlag(llvm::StringRef word) {
  const llvm::StringRef name =
      word.drop_front().take_while([](char each) { return llvm::isAlnum(each) || each == '-'; });
  if (name.size() > 1 && name.front() != '-' && word.drop_front(name.size() + 1).starts_with(":"))
    return true;
  return isAmong(plainLinkFlags, word.starts_with("--") ? name.str() : word.drop_front().lower());
}

class FlagTranslator {
public:
  FlagTranslator(llvm::ArrayRef<const char *> words, llvm::StringSaver &saver)
      : rest_(words), saver_(saver) {}

  llvm::Expected<llvm::opt::ArgStringList> translate() {
    while (!rest_.empty()) {
      const llvm::StringRef word = rest_.consume_front();
      if (!word.starts_with("-"))
        addOperand(word);
      else if (!takeGnuFlag(word) && !takeLinkFlag(word) && !takeJoinedFlag(word))
        return llvm::createStringError("unsupported option '" + word + (word == "-z" ? " " : "") +
                                       (word == "-z" && !rest_.empty() ? rest_.front() : "") +
                                       "' in a link for Windows");
    }
    return result_;
  }

private:
  void add(const llvm::Twine &word) { result_.push_back(saver_.save(word).begin()); }

  /// A word that begins with a slash is a flag or a path.
  void addOperand(llvm::StringRef word) {
    const bool isFile = !word.starts_with("/") || llvm::sys::fs::exists(word);
    add((takesWholeArchives_ && isFile ? "/wholearchive:" : "") + word);
  }

  bool takeLinkFlag(llvm::StringRef word) {
    if (!isLinkFlag(word))
      return false;
    add(word);
    return true;
  }

  bool takeJoinedFlag(llvm::StringRef word) {
    if (word.size() < 3 || !llvm::is_contained({'l', 'L'}, word[1]))
      return false;
    return takeFlagWithValue(word.substr(1, 1), word.substr(2));
  }

  bool takeGnuFlag(llvm::StringRef word) {
    const auto [name, value] = word.ltrim('-').split('=');
    if (word.contains('='))
      return !value.empty() && takeFlagWithValue(name, value);
    if (name == "whole-archive" || name == "no-whole-archive") {
      takesWholeArchives_ = name == "whole-archive";
      return true;
    }
    if (takeExactly(name))
      return true;
    if (rest_.empty() || !takeFlagWithValue(name, rest_.front()))
      return false;
    rest_.consume_front();
    return true;
  }

  bool takeFlagWithValue(llvm::StringRef name, llvm::StringRef value) {
    if (name != "l" && name != "library")
      return takeExactly(name + "=" + value) || takeExactly(name + "=", value);
    const bool isWholeName = value.consume_front(":") || value.ends_with(".lib");
    addOperand((value + (isWholeName ? "" : ".lib")).str());
    return true;
  }

  bool takeExactly(const llvm::Twine &name, llvm::StringRef value = {}) {
    const Translation *found = llvm::find_if(
        translations, [&](const Translation &each) { return isAmong(each.names, name); });
    if (found == std::end(translations))
      return false;
    if (!found->replacement.empty())
      add(found->replacement + value);
    return true;
  }

  llvm::ArrayRef<const char *> rest_;
  llvm::StringSaver &saver_;
  llvm::opt::ArgStringList result_;
  bool takesWholeArchives_ = false;
};

/// Clang's driver takes -mguard only for MinGW. An unknown value is left for a compile or a link to
/// refuse.
void respellGuardFlags(const CommandLine &line, DriverLine &driver) {
  const llvm::opt::Arg *last = line.flags.getLastArg(clang::options::OPT_mguard_EQ);
  for (const llvm::opt::Arg *flag : line.flags.filtered(clang::options::OPT_mguard_EQ)) {
    const llvm::StringRef kind = flag->getValue();
    if (!llvm::is_contained({"none", "cf", "cf-nochecks"}, kind)) {
      if (line.links())
        driver.replace(*flag, {"-Xlinker", driver.save("-mguard=" + kind)});
      continue;
    }
    driver.replace(*flag, {});
    if (flag != last || kind == "none")
      continue;
    driver.addDefaults({"-Xclang", kind == "cf" ? "-cfguard" : "-cfguard-no-checks"});
    if (line.links())
      driver.addDefaults({"-Xlinker", "/guard:cf"});
  }
}

} // namespace

void forwardDroppedLinkerFlags(const CommandLine &line, DriverLine &driver) {
  using enum clang::options::ID;
  const llvm::opt::ArgList &flags = line.flags;
  if (!line.target.isMicrosoft())
    return;
  respellGuardFlags(line, driver);
  // LLD finds wmain and wWinMain by itself.
  for (const llvm::opt::Arg *flag : flags.filtered(OPT_municode))
    driver.replace(*flag, {"-DUNICODE"});
  if (!line.links()) {
    // Builds give these to every command, as MinGW allows.
    for (const llvm::opt::Arg *flag : flags.filtered(OPT_mwindows, OPT_mconsole))
      driver.replace(*flag, {});
    return;
  }
  for (const llvm::opt::Arg *flag :
       flags.filtered(OPT_s, OPT_t, OPT_u, OPT_T_Group, OPT_rdynamic, OPT_static_pie,
                      OPT_nodefaultlibs, OPT_nolibc, OPT_mwindows, OPT_mconsole, OPT_mdll, OPT_l)) {
    if (flag->getOption().matches(OPT_l) && *flag->getValue() != ':')
      continue;
    llvm::opt::ArgStringList words{"-Xlinker", driver.save(flag->getSpelling())};
    for (const char *value : flag->getValues())
      if (*value != '\0')
        words.append({"-Xlinker", value});
    driver.replace(*flag, words);
  }
}

llvm::Expected<llvm::opt::ArgStringList> translateLinkerFlags(llvm::ArrayRef<const char *> words,
                                                              llvm::StringSaver &saver) {
  return FlagTranslator(words, saver).translate();
}

} // namespace tenon::tool
