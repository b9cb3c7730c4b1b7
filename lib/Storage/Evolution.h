// Converts values that were stored under one type to the type that their column has today.
#pragma once

#include "Vector/Cast.h"

#include <optional>

namespace hivec {

enum class FieldMatch : uint8_t { ByPosition, ByName };

/// The index in Stored of the field that stands for Wanted[Index]. Names are compared without case.
std::optional<size_t> matchField(ArrayRef<Field> Stored, ArrayRef<Field> Wanted, size_t Index,
                                 FieldMatch Match);

/// Whether the types nest alike, so that evolve() can keep the values.
bool canEvolve(const Type *From, const Type *To, FieldMatch Match);

/// Converts primitives, as castVector does.
using Conversion = VectorPtr (*)(const VectorPtr &Values, size_t Rows, const Type *To,
                                 Conventions Rules);

/// Values, which is flat, as type To. Missing fields, and values that do not convert, are NULL.
VectorPtr evolve(const VectorPtr &Values, const Type *To, FieldMatch Match, Conventions Rules,
                 Conversion Convert = castVector);

/// A STRING for each row of Values, which is flat, that is not NULL.
VectorPtr spellEach(const Vector &Values, function_ref<std::string(size_t Row)> Spell);
/// Decimals without their trailing zeros, as the readers of ORC and Parquet spell them.
VectorPtr trimmedDecimalText(const Vector &Values);

/// A flat vector of NULLs.
VectorPtr nullVector(const Type *Ty, size_t Rows);

/// A decimal of any scale as one of type To; nothing when it does not fit.
std::optional<Int128> rescaleStored(Int128 Unscaled, int64_t Scale, const Type *To);
/// Appends a decimal of any scale, or NULL when it does not fit Out's type.
void appendRescaled(Vector &Out, Int128 Unscaled, int64_t Scale);

} // namespace hivec
