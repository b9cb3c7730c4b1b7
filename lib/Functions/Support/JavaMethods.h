// The methods of the JDK that scripts call through reflect() and its kin, written anew.
#pragma once

#include "Java/Conventions.h"
#include "Vector/Vector.h"

#include <string>
#include <variant>

namespace hivec {

/// The arguments of one call, none of them NULL. An instance method gets its object first.
struct JavaArguments {
  ArrayRef<VectorPtr> Values;
  size_t Row;
  Conventions Rules;

  size_t size() const { return Values.size(); }
  StringRef text(size_t Index) const { return Values[Index]->get<StringRef>(Row); }
  int64_t integer(size_t Index) const { return Values[Index]->get<int64_t>(Row); }
  double real(size_t Index) const { return Values[Index]->get<double>(Row); }
  Int128 instant(size_t Index) const { return Values[Index]->get<Int128>(Row); }
};

/// A result, which is then cast to the method's type. A VectorPtr is an argument, at the same row.
using JavaValue = std::variant<bool, int64_t, double, std::string, VectorPtr>;

struct JavaMethod {
  /// A static method's class. It is empty for an instance method.
  StringRef Class;
  /// The names that it goes by, parted by spaces.
  StringRef Names;
  /// Its overloads, parted by spaces, each as "SI:Z": the parameters, then the result. The letters
  /// are Z B H I J F D for boolean, byte, short, int, long, float and double; S for String, Y for
  /// byte[] and T for Timestamp; and, as parameters, N for any number and O for any value.
  StringRef Overloads;
  /// Fails with FUNCTION_FAILED where Java throws.
  JavaValue (*Run)(const JavaArguments &);
};

ArrayRef<JavaMethod> javaMethods();

/// Whether one of these classes has a method of that name in the JDK, though not here.
bool isUnbuiltJavaMethod(StringRef Name);

/// What toString() gives for the Java object that holds a primitive cell.
std::string javaToString(const Vector &Values, size_t Row, Conventions Rules);

} // namespace hivec
