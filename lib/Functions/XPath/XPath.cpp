#include "Functions/XPath/XPath.h"

#include "Basic/Error.h"
#include "Functions/Kernel.h"
#include "Functions/XPath/Expression.h"
#include "Java/Utf8.h"

namespace hivec {

struct XPath::State {
  Prepared<xpath::Expression> Compiled;
  xpath::Document Document;
  xpath::Value Result;
};

XPath::XPath() : Impl(std::make_unique<State>()) {}
XPath::XPath(const XPath &) : XPath() {}
XPath::~XPath() = default;

bool XPath::load(StringRef Xml, StringRef Path) {
  if (Xml.empty() || Path.empty())
    return false;
  std::string Buffer;
  const xpath::Expression &Query = Impl->Compiled.get(wellFormed(Path, Buffer), xpath::compile);
  Impl->Document.load(wellFormed(Xml, Buffer));
  Impl->Result = Query({Impl->Document.root(), 1, 1});
  return true;
}

bool XPath::boolean() const { return xpath::toBoolean(Impl->Result); }
double XPath::number() const { return xpath::toNumber(Impl->Result); }
std::string XPath::text() const { return xpath::toText(Impl->Result); }

void XPath::appendValues(Vector &Out) const {
  const auto *Nodes = std::get_if<xpath::NodeSet>(&Impl->Result);
  if (!Nodes)
    fail(ErrorMsg::FUNCTION_FAILED, "the path given to 'xpath' must select nodes");
  for (const xpath::Node *Found : *Nodes)
    if (Found->Kind != xpath::NodeKind::Root && Found->Kind != xpath::NodeKind::Element)
      Out.append<StringRef>(Found->Text.drop_back(Found->Joined)); // As a DOM node has it.
}

} // namespace hivec
