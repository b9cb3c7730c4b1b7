#include "AST/TreePrinter.h"

#include "AST/TreeWriter.h"
#include "Basic/Lexical.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hivec::ast {

std::string printTree(const Stmt &Statement, StringRef Text, TreeStyle Style) {
  TreeWriter Writer(Text, Style);
  Writer.statement(Statement);
  return Writer.render();
}

std::string printTree(const Expr &Written, StringRef Text) {
  TreeWriter Writer(Text, {});
  Writer.expr(&Written);
  return Writer.render();
}

std::string TreeWriter::render() const {
  std::string Out;
  for (auto [I, Item] : llvm::enumerate(Entries)) {
    if (Style.Indented) {
      Out.append(3 * size_t(Item.Depth), ' ').append(Item.Label).append("\n");
      continue;
    }
    unsigned NextDepth = I + 1 < Entries.size() ? Entries[I + 1].Depth : 0;
    Out.append(I ? " " : "").append(NextDepth > Item.Depth ? "(" : "").append(Item.Label);
    Out.append(Item.Depth - std::min(Item.Depth, NextDepth), ')');
  }
  return Out;
}

void TreeWriter::leaf(StringRef Label) {
  if (!Label.empty())
    Entries.push_back({Label, Depth});
}

void TreeWriter::leaves(ArrayRef<Name> Tokens) {
  for (const Name &Token : Tokens)
    leaf(Token);
}

void TreeWriter::node(StringRef Label, function_ref<void()> Children) {
  leaf(Label);
  ++Depth;
  Children();
  --Depth;
}

void TreeWriter::nodeIf(bool Present, StringRef Label, function_ref<void()> Children) {
  if (Present)
    node(Label, Children);
}

void TreeWriter::tokens(StringRef Label, ArrayRef<Name> Tokens) {
  nodeIf(llvm::any_of(Tokens, [](const Name &Token) { return bool(Token); }), Label,
         [&] { leaves(Tokens); });
}

SmallVector<StringRef, 16> TreeWriter::lexemes(SourceRange Range) const {
  SmallVector<StringRef, 16> Found;
  for (StringRef Rest = spelling(Range); !(Rest = Rest.ltrim()).empty();) {
    size_t Length = commentLength(Rest);
    if (Length == 0) {
      // Quotations that touch are one token.
      while (Length < Rest.size() && isQuote(Rest[Length]) &&
             (Rest[Length] == '`') == (Rest[0] == '`'))
        Length += std::min(quotationLength(Rest.substr(Length)), Rest.size());
      if (Length == 0)
        Length = Rest.take_while(isWordCharacter).size();
      Length = std::max<size_t>(Length, 1);
      Found.push_back(Rest.take_front(Length));
    }
    Rest = Rest.substr(Length);
  }
  return Found;
}

StringRef TreeWriter::keyword(SourceRange Range, ArrayRef<StringRef> Keywords) const {
  for (StringRef Word : lexemes(Range))
    if (llvm::any_of(Keywords, [&](StringRef K) { return K.equals_insensitive(Word); }))
      return Word;
  return {};
}

void TreeWriter::tableName(const TableName &Table) {
  bool OneToken = Table.Database.Range.Begin == Table.Table.Range.Begin;
  tokens("TOK_TABNAME", {OneToken ? Name() : Table.Database, Table.Table, Table.Part});
}

void TreeWriter::partition(const PartitionSpec &Spec, bool WithOperators) {
  nodeIf(bool(Spec), "TOK_PARTSPEC", [&] {
    for (const PartitionValue &Item : Spec.Values)
      node("TOK_PARTVAL", [&] {
        leaf(Item.Column);
        if (WithOperators)
          leaf(Text.slice(Item.Column.Range.End, Item.Value->Range.Begin).trim());
        expr(Item.Value);
      });
  });
}

void TreeWriter::table(StringRef Label, const TableName &Table, const PartitionSpec &Spec) {
  nodeIf(bool(Table), Label, [&] {
    tableName(Table);
    partition(Spec);
  });
}

void TreeWriter::properties(ArrayRef<Property> List, StringRef Label, StringRef ListLabel) {
  nodeIf(!List.empty(), Label, [&] {
    node(ListLabel, [&] {
      for (const Property &P : List)
        node("TOK_TABLEPROPERTY", [&] {
          leaves({P.Key, P.Value});
          leafIf(!P.Value, "TOK_NULL");
        });
    });
  });
}

void TreeWriter::type(TypeName Type) {
  auto Words = lexemes(Type.Range);
  ArrayRef<StringRef> Rest = Words;
  type(Rest);
}

void TreeWriter::type(ArrayRef<StringRef> &Rest) {
  auto Take = [&] { return std::exchange(Rest, Rest.drop_front()).front(); };
  auto Skip = [&](StringRef Word) {
    return !Rest.empty() && Rest[0].equals_insensitive(Word) && !Take().empty();
  };
  auto List = [&](StringRef Open, function_ref<void()> Item) {
    if (!Skip(Open))
      return;
    do
      Item();
    while (Take() == ",");
  };
  auto Types = [&] { List("<", [&] { type(Rest); }); };
  auto Field = [&] {
    node("TOK_TABCOL", [&] {
      leaf(Take());
      Skip(":");
      type(Rest);
      leaf(Skip("comment") ? Take() : "");
    });
  };

  std::string Word = Take().upper();
  Skip("precision");
  if (Skip("with") && Skip("local") && Skip("time") && Skip("zone"))
    Word = "TIMESTAMPLOCALTZ";
  StringRef Label = save("TOK_" + llvm::StringSwitch<StringRef>(Word)
                                      .Case("ARRAY", "LIST")
                                      .Case("INTEGER", "INT")
                                      .Case("REAL", "FLOAT")
                                      .Case("DEC", "DECIMAL")
                                      .Case("NUMERIC", "DECIMAL")
                                      .Default(Word));
  node(Label, [&] {
    if (Word == "STRUCT")
      return node("TOK_TABCOLLIST", [&] { List("<", Field); });
    if (Word == "UNIONTYPE")
      return node("TOK_COLTYPELIST", Types);
    Types();
    List("(", [&] { leaf(Take()); });
  });
}

void TreeWriter::columnDef(const ColumnDef &Column) {
  node("TOK_TABCOL", [&] {
    leaf(Column.Id);
    Column.Type.Ty ? type(Column.Type) : leaf("TOK_NULL");
    leaf(Column.Comment);
  });
}

void TreeWriter::columnDefs(ArrayRef<ColumnDef> Columns, ArrayRef<Constraint> Constraints) {
  nodeIf(!Columns.empty(), "TOK_TABCOLLIST", [&] {
    for (const ColumnDef &Column : Columns)
      columnDef(Column);
    for (const Constraint &C : Constraints)
      constraint(C);
  });
}

void TreeWriter::rowFormat(const RowFormat &Format) {
  if (Format.SerDe)
    return node("TOK_SERDENAME", [&] {
      leaf(Format.SerDe);
      properties(Format.SerDeProperties);
    });
  node("TOK_SERDEPROPS", [&] {
    tokens("TOK_TABLEROWFORMATFIELD", {Format.Fields, Format.Escape});
    tokens("TOK_TABLEROWFORMATCOLLITEMS", Format.CollectionItems);
    tokens("TOK_TABLEROWFORMATMAPKEYS", Format.MapKeys);
    tokens("TOK_TABLEROWFORMATLINES", Format.Lines);
    tokens("TOK_TABLEROWFORMATNULL", Format.Null);
  });
}

void TreeWriter::fileFormat(const FileFormat &Format) {
  nodeIf(bool(Format.Handler), "TOK_STORAGEHANDLER", [&] {
    leaf(Format.Handler);
    properties(Format.HandlerProperties);
  });
  tokens("TOK_FILEFORMAT_GENERIC", Format.Format);
  tokens("TOK_TABLEFILEFORMAT", {Format.InputFormat, Format.OutputFormat, Format.SerDe,
                                 Format.InputDriver, Format.OutputDriver});
}

void TreeWriter::tableFormats(const RowFormat *Rows, const FileFormat *File) {
  if (Rows)
    node(Rows->SerDe ? "TOK_TABLESERIALIZER" : "TOK_TABLEROWFORMAT", [&] { rowFormat(*Rows); });
  if (File)
    fileFormat(*File);
}

} // namespace hivec::ast
