#include "Functions/FunctionProvider.h"

namespace hivec {

FunctionDefinition findDeclaredFunction(const FunctionContext &Context,
                                        const DeclaredFunction &Declared) {
  for (const std::shared_ptr<FunctionProvider> &Provider : Context.Providers)
    if (Context.MayRunUserCode || !Provider->runsCodeToCompile())
      if (FunctionDefinition Found = Provider->find(Declared))
        return Found;
  return {findFunctionByClass(Declared.JavaClass)};
}

} // namespace hivec
