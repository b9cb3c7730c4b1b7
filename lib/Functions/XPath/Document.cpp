#include "Functions/XPath/Document.h"

#include "Basic/Error.h"

#include <pugixml.hpp>

namespace hivec::xpath {

const Node *Node::root() const {
  const Node *Top = this;
  while (Top->parent())
    Top = Top->parent();
  return Top;
}

std::string Node::value() const {
  std::string All = Text.str();
  for (const Node *Inner = this + 1; Inner != end(); ++Inner)
    if (Inner->Kind == NodeKind::Text)
      All += Inner->Text;
  return All;
}

Document::Document() : Parsed(std::make_unique<pugi::xml_document>()) {}
Document::~Document() = default;

void Document::load(StringRef Xml) {
  constexpr unsigned Options =
      pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_comments | pugi::parse_pi;
  auto Result = Parsed->load_buffer(Xml.data(), Xml.size(), Options, pugi::encoding_utf8);
  if (!Result)
    fail(ErrorMsg::FUNCTION_FAILED, "invalid XML at byte {} of '{:.80}': {}", Result.offset, Xml,
         Result.description());
  Nodes.assign(1, {NodeKind::Root});
  JoinedTexts.Reset();
  // A loop, since a document may nest deeper than the stack.
  size_t Parent = 0;
  for (pugi::xml_node Next = Parsed->first_child(); Next;) {
    size_t Index = Nodes.size();
    add(Next, Parent);
    if (Next.first_child()) {
      Parent = Index;
      Next = Next.first_child();
      continue;
    }
    for (; Parent && !Next.next_sibling(); Next = Next.parent()) {
      Nodes[Parent].Held = uint32_t(Nodes.size() - Parent - 1);
      Parent -= Nodes[Parent].ToParent;
    }
    Next = Next.next_sibling();
  }
  Nodes[0].Held = uint32_t(Nodes.size() - 1);
}

void Document::add(const pugi::xml_node &Source, size_t Parent) {
  size_t Index = Nodes.size();
  pugi::xml_node_type Type = Source.type();
  NodeKind Kind = Type == pugi::node_element   ? NodeKind::Element
                  : Type == pugi::node_comment ? NodeKind::Comment
                  : Type == pugi::node_pi      ? NodeKind::Instruction
                                               : NodeKind::Text;
  // Text and the CDATA sections beside it are one node.
  if (Node &Last = Nodes.back();
      Kind == NodeKind::Text && Last.Kind == Kind && Last.parent() == &Nodes[Parent]) {
    Last.Joined += uint32_t(std::strlen(Source.value()));
    Last.Text = StringRef(Last.Text.str() + Source.value()).copy(JoinedTexts);
    return;
  }
  Nodes.push_back({Kind, uint32_t(Index - Parent), 0, Source.name(), Source.value()});
  for (pugi::xml_attribute Attribute : Source.attributes())
    if (StringRef Name = Attribute.name(); Name.split(':').first != "xmlns")
      Nodes.push_back(
          {NodeKind::Attribute, uint32_t(Nodes.size() - Index), 0, Name, Attribute.value()});
  Nodes[Index].Held = uint32_t(Nodes.size() - Index - 1);
}

} // namespace hivec::xpath
