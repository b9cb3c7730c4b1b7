#include "Functions/XPath/Document.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>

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

/// pugixml leaves an entity that it does not know as it is written, and reads no declarations.
static void checkEntities(StringRef Xml) {
  bool Declares = false;
  for (size_t At = 0; (At = Xml.find_first_of("<&", At)) != StringRef::npos; ++At) {
    StringRef Rest = Xml.drop_front(At);
    for (auto [Opening, Closing] :
         {std::pair{"<![CDATA[", "]]>"}, {"<!--", "-->"}, {"<?", "?>"}, {"<!DOCTYPE", "<"}})
      if (Rest.starts_with(Opening))
        At = std::min(Xml.find(Closing, At + 1), Xml.size()) - 1;
    Declares |= Rest.starts_with("<!ENTITY");
    if (Rest.starts_with("<!ATTLIST") && Rest.split('>').first.find_first_of("\"'") != Rest.npos)
      notImplemented("XML that declares an attribute's default");
    if (Rest[0] != '&' ||
        llvm::any_of(ArrayRef<StringRef>({"#", "amp;", "lt;", "gt;", "quot;", "apos;"}),
                     [&](StringRef Name) { return Rest.drop_front().starts_with(Name); }))
      continue;
    if (Declares)
      notImplemented("XML that uses an entity of its own");
    fail(ErrorMsg::FUNCTION_FAILED,
         "invalid XML at byte {} of '{:.80}': a & starts no known entity", At, Xml);
  }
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
  if (Xml.contains('&') || Xml.contains("<!ATTLIST"))
    checkEntities(Xml);
  if (llvm::count_if(Parsed->children(),
                     [](auto Top) { return Top.type() == pugi::node_element; }) > 1)
    fail(ErrorMsg::FUNCTION_FAILED, "invalid XML '{:.80}': it has more than one root", Xml);
  Nodes.assign(1, {NodeKind::Root});
  JoinedTexts.clear();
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
    if (JoinedTexts.empty() || JoinedTexts.back().data() != Last.Text.data())
      JoinedTexts.push_back(Last.Text.str());
    Last.Joined += uint32_t(std::strlen(Source.value()));
    Last.Text = JoinedTexts.back() += Source.value();
    return;
  }
  Nodes.push_back({Kind, uint32_t(Index - Parent), 0, Source.name(), Source.value()});
  for (pugi::xml_attribute Attribute : Source.attributes())
    if (StringRef Name = Attribute.name(); Name.split(':').first != "xmlns")
      Nodes.push_back(
          {NodeKind::Attribute, uint32_t(Nodes.size() - Index), 0, Name, Attribute.value()});
  Nodes[Index].Held = uint32_t(Nodes.size() - Index - 1);
  // Java's DOM keeps attributes by name.
  std::sort(Nodes.begin() + Index + 1, Nodes.end(),
            [](const Node &Left, const Node &Right) { return Left.Name < Right.Name; });
  for (uint32_t Back = 1; Back <= Nodes[Index].Held; ++Back)
    Nodes[Index + Back].ToParent = Back;
}

} // namespace hivec::xpath
