// Reads the descriptions that `tenon abi show --json` has written.
#include "tool/abi/baseline.h"

#include "compare/soundness.h"
#include "tool/abi/schema.h"
#include "tool/support/file_roles.h"

#include "llvm/Support/SaveAndRestore.h"

#include <nlohmann/json.hpp>

namespace tenon::tool {
namespace {

// LLVM's parser takes 4 KiB for each object, and a large baseline has millions.
using Json = nlohmann::json;

const Json *memberOf(const Json &object, std::string_view key) {
  const auto found = object.find(key);
  return found == object.end() ? nullptr : &*found;
}

llvm::StringRef textOf(const Json *json) {
  return json && json->is_string() ? json->get_ref<const std::string &>() : llvm::StringRef();
}

/// After the first fault it goes on, and reads nothing more.
class AbiJsonReader {
public:
  static constexpr bool isReading = true;

  explicit AbiJsonReader(const Json &document) : object_(&document) {}

  template <typename Value> void always(llvm::StringRef key, Value &value) {
    if (!fault.empty())
      return;
    const llvm::SaveAndRestore place(key_, key);
    if (const Json *member = memberOf(*object_, key))
      read(*member, value);
    else
      fail("is missing");
  }
  template <typename Value>
  void unless(llvm::StringRef key, Value &value, const Value &usual = {}) {
    if (memberOf(*object_, key))
      always(key, value);
    else
      value = usual;
  }
  template <typename Value> void index(llvm::StringRef key, Value &value, ListOfDescription list) {
    always(key, value);
    const auto need = [&](described::Id id) {
      needed_.*list = std::max(needed_.*list, size_t{id} + 1);
    };
    if constexpr (std::is_integral_v<Value>)
      need(value);
    else if constexpr (std::is_same_v<Value, std::vector<described::Id>>)
      llvm::for_each(value, need);
    else if (value)
      need(*value);
  }
  bool has(llvm::StringRef key, bool) const { return memberOf(*object_, key); }
  void choice(llvm::StringRef key, bool &value, llvm::StringRef no, llvm::StringRef yes) {
    const llvm::SaveAndRestore place(key_, key);
    const llvm::StringRef word = textOf(memberOf(*object_, key));
    value = word == yes;
    if (!value && word != no)
      fail("is neither '" + no + "' nor '" + yes + "'");
  }
  void number(llvm::StringRef key, std::string &digits) {
    const llvm::SaveAndRestore place(key_, key);
    const Json *member = memberOf(*object_, key);
    if (member && member->is_number())
      digits = member->dump();
    else
      fail("is not a number");
  }
  void part(llvm::StringRef key, auto &list, size_t, size_t) { always(key, list); }

  std::string fault;

private:
  void fail(const llvm::Twine &reason) {
    if (fault.empty())
      fault = ("'" + key_ + "' " + reason).str();
  }

  void read(const Json &json, std::string &text) {
    if (json.is_string())
      text = textOf(&json);
    else
      fail("is not a string");
  }

  void read(const Json &json, bool &value) {
    if (json.is_boolean())
      value = json.get<bool>();
    else
      fail("is neither true nor false");
  }

  template <std::integral Number> void read(const Json &json, Number &value) {
    if (json.is_number_unsigned()
            ? std::in_range<Number>(json.get<uint64_t>())
            : json.is_number_integer() && std::in_range<Number>(json.get<int64_t>()))
      value = json.get<Number>();
    else
      fail("is not an integer in its range");
  }

  template <typename Value> void read(const Json &json, std::optional<Value> &value) {
    if (!json.is_null())
      read(json, value.emplace());
  }

  template <typename Value> void read(const Json &json, Value &value) {
    if constexpr (std::is_enum_v<Value>) {
      const compare::Words words = compare::wordsOf(value);
      const auto *found = llvm::find(words, textOf(&json));
      if (found == words.end())
        return fail("has an unknown value");
      value = static_cast<Value>(found - words.begin());
    } else if constexpr (std::ranges::range<Value>) {
      if (!json.is_array())
        return fail("is not a list");
      for (const Json &item : json)
        read(item, value.emplace_back());
    } else if constexpr (std::is_same_v<Value, described::Description>) {
      const llvm::SaveAndRestore own(needed_, described::Lengths());
      readObject(json, value);
      checkWhole(value);
    } else {
      readObject(json, value);
    }
  }

  void readObject(const Json &json, auto &value) {
    if (!json.is_object())
      return fail("is not an object");
    const llvm::SaveAndRestore outer(object_, &json);
    schema::members(*this, value);
  }

  void checkWhole(const described::Description &all) {
    const described::Lengths lengths = all.lengths();
    if (!fault.empty())
      return;
    if (all.revision < described::Revision::Layouts || all.revision > described::Revision::Uses)
      fault = "its revision is unknown to this release of Tenon";
    else if (needed_.types > lengths.types || needed_.records > lengths.records ||
             needed_.functions > lengths.functions || needed_.enums > lengths.enums)
      fault = "an index is beyond the end of its list";
    else
      fault = compare::unsoundnessOf(all);
  }

  const Json *object_;
  llvm::StringRef key_;
  /// How long the lists must be for the indexes so far.
  described::Lengths needed_;
};

/// The first revision does not say what programs use, so they may use all that it has.
void assumeAllIsUsed(described::Description &all) {
  for (described::Function &function : all.functions)
    function.isUsed = function.isSelected || function.slot;
  for (described::Record &record : all.records) {
    record.isUsed = true;
    record.uses.derivation = !record.isFinal;
  }
  const auto useAll = [](auto &list) {
    for (described::Declaration &each : list)
      each.isUsed = true;
  };
  useAll(all.variables);
  useAll(all.enums);
  useAll(all.aliases);
}

llvm::Expected<std::vector<described::Description>> parseBaseline(llvm::StringRef text) {
  const Json document = Json::parse(text.begin(), text.end(), nullptr, /*allow_exceptions=*/false);
  if (document.is_discarded())
    return llvm::createStringError("it is cut short, or is not JSON in UTF-8");
  const Json *stated = memberOf(document, "version");
  const Json *listed = memberOf(document, "targets");
  if (!stated || !stated->is_number_integer() || !listed || listed->empty())
    return llvm::createStringError("it is not what 'tenon abi show --json' writes");
  if (const auto version = stated->get<int64_t>(); version != abiJsonVersion)
    return llvm::createStringError("it has version " + llvm::Twine(version) +
                                   ", which is unknown to this release of Tenon");
  std::vector<described::Description> targets;
  AbiJsonReader reader(document);
  reader.always("targets", targets);
  if (!reader.fault.empty())
    return llvm::createStringError("the baseline is damaged: " + reader.fault);
  for (described::Description &all : targets)
    if (all.revision == described::Revision::Layouts)
      assumeAllIsUsed(all);
  return targets;
}

} // namespace

llvm::Expected<std::vector<described::Description>> readBaseline(llvm::StringRef path) {
  const auto file = notingInputs()->getBufferForFile(path);
  if (!file)
    return llvm::createFileError(path, file.getError());
  llvm::Expected<std::vector<described::Description>> targets = parseBaseline((*file)->getBuffer());
  if (!targets)
    return llvm::createFileError(path, targets.takeError());
  return targets;
}

} // namespace tenon::tool
