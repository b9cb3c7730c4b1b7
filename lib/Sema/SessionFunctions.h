// A session's macros and temporary functions. All names are in lower case.
#pragma once

#include "Functions/Function.h"

#include <map>

namespace hivec {

struct Macro {
  std::vector<Field> Parameters;
  std::string Body; ///< The HiveQL of an expression over the parameters.
};

class SessionFunctions {
public:
  std::map<std::string, Macro, std::less<>> Macros;
  /// The Java class of each temporary function. The class of a built-in gives that built-in. Calls
  /// of any other have the unknown type, and fail when they run unless the class is bound.
  std::map<std::string, std::string, std::less<>> Classes;
  /// Stand-ins for Java functions, by the name of the class or of the function. A parameter without
  /// a type takes its argument as it is.
  std::map<std::string, Macro, std::less<>> Bindings;
};

} // namespace hivec
