// Any text either parses or gets an error.
#include "Parse/Parser.h"

#include "Basic/Error.h"

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  using namespace hivec;
  SourceText Text = SourceText::whole("fuzz", {Data, Size});
  ast::ASTContext Context;
  try {
    parseStatement(Text, Context);
  } catch (const Error &) {
    return 0;
  }
  return 0;
}
