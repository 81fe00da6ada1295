// The MD5 digest of RFC 1321, which stands in for a Microsoft symbol that is too long.
#pragma once

#include <string>

namespace tenon::abi {

/// In lower-case hexadecimal.
std::string md5Of(std::string message);

} // namespace tenon::abi
