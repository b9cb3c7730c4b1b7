// TRANSFORM, MAP and REDUCE.

#include "Sema/DDL/SemaDDL.h"
#include "Sema/Intrinsics.h"
#include "Sema/Lookup.h"
#include "Sema/Query/Query.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// DefaultClass has the default for RecordClass, the reader or writer that frames the rows.
static RowFormat pipeFormat(Analysis &Analyzer, const ast::RowFormat *Written,
                            const ast::String &RecordClass, Setting<StringRef> DefaultClass) {
  RowFormat Format = resolveRowFormat(Analyzer.Sema, Written, nullptr);
  if (!Written) {
    bool Escapes = Analyzer.Conf.get(setting::TransformEscapeInput);
    Format.SerDe = Analyzer.Conf.get(setting::ScriptSerde);
    Format.Properties["field.delim"] = Escapes ? "\1" : "\t";
    Format.Properties["serialization.format"] = Escapes ? "1" : "9";
  } else if (Written->SerDe) {
    Format.Properties.try_emplace("field.delim", "9");
    if (llvm::none_of(Written->SerDeProperties, [](const ast::Property &Each) {
          return Each.Key.Text == "serialization.format";
        }))
      Format.Properties["serialization.format"] = "9";
  }
  constexpr SettingKey RecordLength = setting::BinaryRecordMaxLength;
  StringRef Class = RecordClass ? RecordClass.Text : Analyzer.Conf.get(DefaultClass);
  if (Class == "org.apache.hadoop.hive.ql.exec.BinaryRecordReader")
    Format.Properties[RecordLength.name().str()] = Analyzer.Conf.text(RecordLength);
  else if (!Class.starts_with("org.apache.hadoop.hive.ql.exec.TextRecord") &&
           !Analyzer.isUnknown(Class))
    fail(ErrorMsg::UNKNOWN_CLASS, RecordClass.Range, "hivec does not have the record class '{}'",
         Class);
  return Format;
}

ScriptRelation *bindScript(const Resolver &TheResolver, const ast::TransformClause &Transform) {
  Analysis &Analyzer = TheResolver.Analyzer;
  auto *Node = Analyzer.Build.make<ScriptRelation>();
  Node->Range = Analyzer.place(Transform.Range);
  ScriptCall &Call = Node->Call;
  // Hive resolves no escapes in the command.
  Call.Command = Analyzer.Text.Source->slice(Transform.Script.Range).drop_front().drop_back();
  if (Analyzer.Conf.get(setting::EntityCaptureTransform))
    Analyzer.readsProgram(StringRef(Call.Command).ltrim(' ').split(' ').first);
  Call.Args = TheResolver.list(Transform.Inputs);
  Call.ToScript = pipeFormat(Analyzer, Transform.InputFormat, Transform.RecordWriter,
                             setting::ScriptRecordwriter);
  Call.FromScript = pipeFormat(Analyzer, Transform.OutputFormat, Transform.RecordReader,
                               setting::ScriptRecordreader);
  if (!Transform.InputFormat)
    for (const Expr *&Arg : Call.Args)
      if (!Arg->Ty->isPrimitive() && !anyUnknown(Arg))
        Arg = jsonText(Analyzer.Ctx, Arg);

  llvm::StringSet<> Seen;
  for (const ast::ColumnDef &Output : Transform.Outputs) {
    if (!Seen.insert(Output.Id.lower()).second)
      fail(ErrorMsg::COLUMN_ALIAS_ALREADY_EXISTS, Output.Id.Range, "the name '{}' is listed twice",
           Output.Id.Text);
    const Type *Ty = Output.Type.Ty ? resolveType(Analyzer.Sema, Output.Type) : Type::string();
    Call.Results.push_back(Analyzer.Ctx.addColumn(Output.Id.lower(), Ty));
  }
  if (Transform.Outputs.empty()) {
    Call.Results = {Analyzer.Ctx.addColumn("key", Type::string()),
                    Analyzer.Ctx.addColumn("value", Type::string())};
    Call.FromScript.Properties["serialization.last.column.takes.rest"] = "true";
  }
  return Node;
}

} // namespace hivec
