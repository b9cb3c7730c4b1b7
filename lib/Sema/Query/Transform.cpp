// TRANSFORM, MAP and REDUCE.

#include "Sema/DDL/SemaDDL.h"
#include "Sema/Intrinsics.h"
#include "Sema/Lookup.h"
#include "Sema/Query/Query.h"

namespace hivec {

static RowFormat pipeFormat(Analysis &A, const ast::RowFormat *Written) {
  RowFormat Format = resolveRowFormat(A.S, Written, nullptr);
  if (!Written) {
    Format.SerDe = A.Conf.getString("hive.script.serde");
    Format.Properties["field.delim"] = "\t";
    Format.Properties["serialization.format"] = "9";
  }
  return Format;
}

static void requireText(const ast::String &JavaClass) {
  if (JavaClass && !JavaClass.Text.contains(".TextRecord"))
    notImplemented(fmt::format("the record class {}", JavaClass.Text), JavaClass.Range);
}

ScriptRelation *bindScript(const Resolver &R, const ast::TransformClause &Transform) {
  Analysis &A = R.A;
  auto *Node = A.Build.make<ScriptRelation>();
  Node->Range = A.place(Transform.Range);
  ScriptCall &Call = Node->Call;
  Call.Command = Transform.Script.Text;
  Call.Args = R.list(Transform.Inputs);
  requireText(Transform.RecordWriter);
  Call.ToScript = pipeFormat(A, Transform.InputFormat);
  Call.FromScript = pipeFormat(A, Transform.OutputFormat);
  if (constexpr StringRef Length = "hive.binary.record.max.length";
      Transform.RecordReader.Text.ends_with(".BinaryRecordReader"))
    Call.FromScript.Properties[Length.str()] = A.Conf.getString(Length);
  else
    requireText(Transform.RecordReader);
  if (!Transform.InputFormat)
    for (const Expr *&Arg : Call.Args)
      if (!Arg->Ty->isPrimitive())
        Arg = jsonText(A.Ctx, Arg);

  llvm::StringSet<> Seen;
  for (const ast::ColumnDef &Output : Transform.Outputs) {
    if (!Seen.insert(Output.Id.lower()).second)
      fail(ErrorMsg::COLUMN_ALIAS_ALREADY_EXISTS, Output.Id.Range, "the name '{}' is listed twice",
           Output.Id.Text);
    const Type *Ty = Output.Type.Ty ? resolveType(A.S, Output.Type) : Type::string();
    Call.Results.push_back(A.Ctx.addColumn(Output.Id.lower(), Ty));
  }
  if (Transform.Outputs.empty()) {
    Call.Results = {A.Ctx.addColumn("key", Type::string()),
                    A.Ctx.addColumn("value", Type::string())};
    Call.FromScript.Properties["serialization.last.column.takes.rest"] = "true";
  }
  return Node;
}

} // namespace hivec
