// Objective-C's type encodings, for front ends that describe their types to libtenon-abi.
#include "emit/objc/encoding.h"

#include "abi/source/types.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace tenon::emit::objc {
namespace {

using SourceKind = abi::SourceType::Kind;

char letterOf(const abi::Target &target, abi::Builtin builtin) {
  using enum abi::Builtin;
  // Where `long` has 64 bits, it is spelt as `long long` is.
  if (target.longSize == 4 && (builtin == Long || builtin == UnsignedLong))
    return builtin == Long ? 'l' : 'L';
  static constexpr std::pair<abi::Builtin, char> letters[] = {{Void, 'v'},
                                                              {Bool, 'B'},
                                                              {Char, 'c'},
                                                              {SignedChar, 'c'},
                                                              {UnsignedChar, 'C'},
                                                              {Char8, 'C'},
                                                              {Short, 's'},
                                                              {UnsignedShort, 'S'},
                                                              {Char16, 'S'},
                                                              {Int, 'i'},
                                                              {WideChar, 'i'},
                                                              {UnsignedInt, 'I'},
                                                              {Char32, 'I'},
                                                              {Long, 'q'},
                                                              {UnsignedLong, 'Q'},
                                                              {LongLong, 'q'},
                                                              {UnsignedLongLong, 'Q'},
                                                              {Int128, 't'},
                                                              {UnsignedInt128, 'T'},
                                                              {Float, 'f'},
                                                              {Double, 'd'},
                                                              {LongDouble, 'D'}};
  for (auto [known, letter] : letters)
    if (known == builtin)
      return letter;
  return 0;
}

/// Each function returns whether the type has an encoding.
class Encoder {
public:
  bool add(const abi::SourceType &type) {
    switch (type.kind) {
    case SourceKind::Builtin:
      text += letterOf(type.context->model.target(), type.builtin);
      return text.back() != 0;
    case SourceKind::Enum:
      return add(*type.element);
    case SourceKind::Pointer:
    case SourceKind::LValueReference:
    case SourceKind::RValueReference:
      return addPointerTo(*type.element);
    case SourceKind::Complex:
      text += 'j';
      return add(*type.element);
    case SourceKind::Array:
      return addArray(type);
    case SourceKind::Class:
      return addRecord(*type.owner);
    default:
      return false;
    }
  }

  /// GCC's runtime wants the place and the type of a bit-field as well as its width.
  bool add(const abi::DataMember &member) {
    const abi::Field &field = member.owner->record->fields[member.index];
    if (!field.bitWidth)
      return add(*member.type);
    text += 'b' + std::to_string(field.bitOffset);
    const bool isKnown = add(*member.type);
    text += std::to_string(*field.bitWidth);
    return isKnown;
  }

  std::string text;

private:
  bool addArray(const abi::SourceType &array) {
    text += '[' + std::to_string(array.count);
    const bool isKnown = add(*array.element);
    text += ']';
    return isKnown;
  }

  /// The members of a struct that is only pointed to are left out, so no encoding is circular.
  bool addPointerTo(const abi::SourceType &pointee) {
    if (pointee.is(SourceKind::Class)) {
      const std::string &name = pointee.name->identifier;
      const bool isUnion = pointee.owner->record->isUnion;
      text += llvm::StringSwitch<std::string>(name)
                  .Case("objc_object", "@")
                  .Case("objc_class", "#")
                  .Case("objc_selector", ":")
                  .Default(isUnion ? "^(" + name + ")" : "^{" + name + "}");
      return true;
    }
    if (pointee.is(abi::Builtin::Char) || pointee.is(SourceKind::Function)) {
      text += pointee.is(SourceKind::Function) ? "^?" : "*";
      return true;
    }
    text += '^';
    return add(pointee);
  }

  bool addRecord(const abi::Class &owner) {
    const abi::Record &record = *owner.record;
    if (!record.isComplete || !record.facts.isTriviallyCopyable || !record.bases.empty())
      return false;
    text += (record.isUnion ? "(" : "{") + owner.name->identifier + "=";
    const bool isKnown =
        llvm::all_of(owner.fields, [&](const abi::DataMember *member) { return add(*member); });
    text += record.isUnion ? ')' : '}';
    return isKnown;
  }
};

} // namespace

std::optional<std::string> encodingOf(const abi::DataMember &variable) {
  Encoder encoder;
  return encoder.add(variable) ? std::optional(encoder.text) : std::nullopt;
}

/// The result, the size of all the arguments, and then each argument with its offset. These numbers
/// describe a stack on which nothing is narrower than an `int`.
std::optional<std::string> methodEncodingOf(const abi::SourceType &function) {
  Encoder result;
  const uint64_t pointerSize = function.context->model.target().pointerSize;
  Encoder parameters{"@0:" + std::to_string(pointerSize)};
  uint64_t offset = 2 * pointerSize;
  for (const abi::SourceType *parameter : llvm::drop_begin(function.parameters, 2)) {
    const abi::Result<const abi::Type *> type = abi::modelTypeOf(*parameter);
    if (!type || !parameters.add(*parameter))
      return std::nullopt;
    parameters.text += std::to_string(offset);
    offset += (*type)->isIntegral() ? std::max<uint64_t>((*type)->size, 4) : (*type)->size;
  }
  if (!result.add(*function.element))
    return std::nullopt;
  return result.text + std::to_string(offset) + parameters.text;
}

} // namespace tenon::emit::objc
