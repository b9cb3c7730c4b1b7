// Nested values as JSON, the form in which the programs of `functions` get and give them. A map and
// a struct are objects, and a union is an object with its tag for a key. Binary is base64.
#pragma once

#include "Java/Conventions.h"
#include "Vector/Vector.h"

namespace hivec {

/// How to write NaN and the infinities, which JSON lacks and only some of its readers take.
enum class NonFiniteNumbers : uint8_t { Bare, Quoted };

/// On one line, with no tab.
void printJsonValue(std::string &Out, const Vector &Values, size_t Row, Conventions Rules,
                    NonFiniteNumbers NonFinite = NonFiniteNumbers::Bare);
/// Whether Text is a value of the vector's type. A field that a struct leaves out is NULL.
bool appendJsonValue(Vector &Out, StringRef Text, Conventions Rules);

} // namespace hivec
