// The operators that a function may be named after, with their codes under both ABIs.
#include "abi/source/operators.h"

#include <algorithm>
#include <string>

namespace tenon::abi {
namespace {

constexpr Operator operators[] = {
    {"new", "?2", "nw"},       {"delete", "?3", "dl"},     {"new[]", "?_U", "na"},
    {"delete[]", "?_V", "da"}, {"+", "?H", "pl", "ps"},    {"-", "?G", "mi", "ng"},
    {"*", "?D", "ml", "de"},   {"&", "?I", "an", "ad"},    {"/", "?K", "dv"},
    {"%", "?L", "rm"},         {"|", "?U", "or"},          {"^", "?T", "eo"},
    {"~", "?S", "co"},         {"!", "?7", "nt"},          {"=", "?4", "aS"},
    {"+=", "?Y", "pL"},        {"-=", "?Z", "mI"},         {"*=", "?X", "mL"},
    {"/=", "?_0", "dV"},       {"%=", "?_1", "rM"},        {"&=", "?_4", "aN"},
    {"|=", "?_5", "oR"},       {"^=", "?_6", "eO"},        {"<<", "?6", "ls"},
    {">>", "?5", "rs"},        {"<<=", "?_3", "lS"},       {">>=", "?_2", "rS"},
    {"==", "?8", "eq"},        {"!=", "?9", "ne"},         {"<", "?M", "lt"},
    {">", "?O", "gt"},         {"<=", "?N", "le"},         {">=", "?P", "ge"},
    {"<=>", "?__M", "ss"},     {"&&", "?V", "aa"},         {"||", "?W", "oo"},
    {"++", "?E", "pp"},        {"--", "?F", "mm"},         {",", "?Q", "cm"},
    {"->*", "?J", "pm"},       {"->", "?C", "pt"},         {"()", "?R", "cl"},
    {"[]", "?A", "ix"},        {"co_await", "?__L", "aw"},
};

constexpr std::string_view operatorKeyword = "operator";

} // namespace

const Operator *findOperator(std::string_view identifier) {
  if (!identifier.starts_with(operatorKeyword))
    return nullptr;
  std::string spelling(identifier.substr(operatorKeyword.size()));
  // "operatornew" is an ordinary name.
  if (spelling.empty() || (spelling.front() >= 'a' && spelling.front() <= 'z'))
    return nullptr;
  std::erase(spelling, ' ');
  const Operator *found = std::ranges::find(operators, spelling, &Operator::spelling);
  return found == std::end(operators) ? nullptr : found;
}

std::string_view literalSuffixOf(std::string_view identifier) {
  constexpr std::string_view start = "operator\"\"";
  return identifier.starts_with(start) ? identifier.substr(start.size()) : std::string_view();
}

} // namespace tenon::abi
