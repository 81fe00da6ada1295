// The operators that a function may be named after, with their codes under both ABIs.
#pragma once

#include <string_view>

namespace tenon::abi {

struct Operator {
  /// What follows the word `operator`, without spaces.
  std::string_view spelling;
  std::string_view microsoft;
  std::string_view itanium;
  /// Where Itanium has another code for the form with one operand.
  std::string_view itaniumUnary = {};
};

/// The operator that an identifier such as "operator+" or "operator new[]" names, or null.
const Operator *findOperator(std::string_view identifier);
/// The suffix in the name of a literal operator, such as "_km". Empty for any other identifier.
std::string_view literalSuffixOf(std::string_view identifier);

} // namespace tenon::abi
