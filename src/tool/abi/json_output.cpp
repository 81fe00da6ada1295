// Descriptions and comparisons as JSON, in the form that docs/abi-json.md gives.
#include "tool/abi/json_output.h"

#include "tool/abi/schema.h"
#include "tool/support/encoding.h"

namespace tenon::tool {
namespace {

class AbiJsonWriter {
public:
  static constexpr bool isReading = false;

  explicit AbiJsonWriter(llvm::json::OStream &json) : json_(json) {}

  template <typename Value> void always(llvm::StringRef key, const Value &value) {
    json_.attributeBegin(key);
    write(value);
    json_.attributeEnd();
  }
  template <typename Value>
  void unless(llvm::StringRef key, const Value &value, const Value &usual = {}) {
    if (value != usual)
      always(key, value);
  }
  void index(llvm::StringRef key, const auto &value, ListOfDescription) { always(key, value); }
  bool has(llvm::StringRef, bool isWritten) const { return isWritten; }
  void choice(llvm::StringRef key, bool value, llvm::StringRef no, llvm::StringRef yes) {
    json_.attribute(key, value ? yes : no);
  }
  void number(llvm::StringRef key, llvm::StringRef digits) {
    json_.attributeBegin(key);
    json_.rawValue(digits);
    json_.attributeEnd();
  }
  void part(llvm::StringRef key, const auto &list, size_t from, size_t to) {
    json_.attributeArray(key, [&] {
      for (size_t index = from; index < to; ++index)
        write(list[index]);
    });
  }

private:
  /// A file's name, and a symbol from an asm label, may be any bytes.
  void write(const std::string &text) {
    if (llvm::json::isUTF8(text))
      json_.value(llvm::StringRef(text));
    else
      json_.value(asUnicode(text));
  }

  template <typename Value> void write(const std::optional<Value> &value) {
    if (value)
      write(*value);
    else
      json_.value(nullptr);
  }

  template <typename Value> void write(const Value &value) {
    if constexpr (std::is_integral_v<Value>)
      json_.value(value);
    else if constexpr (std::is_enum_v<Value>)
      json_.value(compare::wordFor(value));
    else if constexpr (std::ranges::range<Value>)
      json_.array([&] {
        for (const auto &item : value)
          write(item);
      });
    else // The schema changes a value only when it is read.
      json_.object([&] { schema::members(*this, const_cast<Value &>(value)); });
  }

  void write(const compare::Comparison &comparison) {
    json_.object([&] {
      always("oldTarget", comparison.oldTarget);
      always("newTarget", comparison.newTarget);
      always("compatible", comparison.isCompatible());
      always("findings", comparison.findings);
    });
  }

  void write(const compare::Finding &finding) {
    json_.object([&] {
      always("breaks", finding.breaks());
      always("subject", finding.subject);
      always("message", finding.message);
      always("rule", finding.rule);
      always("name", finding.name);
      unless("symbol", finding.symbol);
      unless("file", finding.file);
      unless("line", finding.line);
      unless("cause", finding.cause);
      unless("accepted", finding.isAccepted);
    });
  }

  llvm::json::OStream &json_;
};

template <typename Item>
void writeDocument(llvm::json::OStream &json, llvm::StringRef key, llvm::ArrayRef<Item> items) {
  json.object([&] {
    json.attribute("version", abiJsonVersion);
    AbiJsonWriter(json).always(key, items);
  });
}

} // namespace

void writeDescriptions(llvm::json::OStream &json, llvm::ArrayRef<described::Description> all) {
  writeDocument(json, "targets", all);
}

void writeComparisons(llvm::json::OStream &json, llvm::ArrayRef<compare::Comparison> all) {
  writeDocument(json, "comparisons", all);
}

} // namespace tenon::tool
