// A session's macros and temporary functions. All names are in lower case.
#pragma once

#include "Functions/FunctionProvider.h"

#include <map>

namespace hivec {

class SessionFunctions {
public:
  std::map<std::string, Macro, std::less<>> Macros;
  /// The Java class of each temporary function. FunctionProvider.h says what that stands for.
  std::map<std::string, std::string, std::less<>> Classes;
};

} // namespace hivec
