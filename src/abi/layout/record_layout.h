// Laying out a record under its target's rules.
#pragma once

#include "abi/model/model.h"

namespace tenon::abi {

/// Completes `record`: sets its layout, the offsets of its fields and bases, and the size of its
/// type. After an error the record stays incomplete.
[[nodiscard]] MaybeError layOut(Model &model, Record &record);

/// Whether the tables of `record` can be planned. A covariant result may name a class that is laid
/// out later than the method's own, so `layOut` cannot check those.
[[nodiscard]] MaybeError checkTables(const Record &record);

/// Whether the field takes no storage of its own: a bit-field of width zero, or an empty
/// `[[no_unique_address]]` member.
bool isZeroSize(const Target &target, const Field &field);

/// Whether `base` is a direct or indirect base of `derived`.
bool isDerivedFrom(const Record &derived, const Record &base);

} // namespace tenon::abi
