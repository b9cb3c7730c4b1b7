// The `functions` of hivec.yaml: HiveQL expressions and external programs that stand in for Java
// functions.
#pragma once

#include "Functions/FunctionProvider.h"
#include "Project/Yaml/YamlFile.h"

namespace hivec {

struct FunctionBinding {
  std::string Name; ///< The class's or the function's.
  std::vector<std::string> Parameters;
  std::string Expression; ///< Empty for a program.
  /// Runs in Directory, once for each batch. It reads a line of tab-separated arguments for each
  /// row, and writes a line for each result, with \N for NULL. Nested values are JSON.
  std::string Program, Directory;
  const Type *Result = nullptr; ///< A program's.
};

std::vector<FunctionBinding> readBindings(const YamlFile &File, const YAML::Node &Map);

/// A function's own name is tried before its class. Of two bindings of one name, the later wins.
std::shared_ptr<FunctionProvider> provideBindings(ArrayRef<FunctionBinding> Bindings,
                                                  bool IsOfOneSession = false);

} // namespace hivec
