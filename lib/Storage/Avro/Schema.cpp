#include "Storage/Avro/Schema.h"

#include "Basic/Error.h"
#include "IO/Mounts.h"
#include "Java/DateTime.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace hivec::avro {
namespace {

namespace json = llvm::json;

/// Limits on what a file's own schema can make us do.
constexpr unsigned MaxDepth = 200;
constexpr size_t MaxTypeNameLength = size_t(1) << 22;

[[noreturn]] void invalid(StringRef Cause) {
  fail(ErrorMsg::GENERIC_ERROR, "the Avro schema is not valid: {}", Cause);
}

/// Avro's parser allows comments, and stops after the first value.
std::string plainJson(StringRef Text) {
  std::string Plain;
  unsigned Depth = 0;
  bool InString = false;
  while (!Text.empty()) {
    if (!InString && (Text.starts_with("//") || Text.starts_with("/*"))) {
      Text = Text.drop_front(2).split(Text[1] == '/' ? "\n" : "*/").second;
      continue;
    }
    char C = Text[0];
    size_t Length = InString && C == '\\' ? 2 : 1;
    Plain += Text.take_front(Length);
    Text = Text.substr(Length);
    InString ^= C == '"';
    if (!InString && (C == '{' || C == '[') && ++Depth > MaxDepth)
      invalid("it nests too deeply");
    if (!InString && (C == '}' || C == ']') && --Depth == 0)
      break;
  }
  return Plain;
}

std::vector<std::string> stringsOf(const json::Array *Items) {
  std::vector<std::string> Strings;
  for (size_t I = 0; Items && I < Items->size(); ++I)
    Strings.push_back((*Items)[I].getAsString().value_or("").str());
  return Strings;
}

bool isAvroName(StringRef Name) {
  return !llvm::isDigit(Name[0]) && llvm::all_of(Name, [](char C) {
    return !llvm::isASCII(C) || C == '_' || llvm::isAlnum(C);
  });
}

class SchemaParser {
public:
  SchemaParser(std::deque<Node> &Nodes, std::optional<Conventions> DeclaredUnder, Reading How)
      : Nodes(Nodes), DeclaredUnder(DeclaredUnder), How(How) {}

  const Node *parse(const json::Value *Json, StringRef Space) {
    if (!Json)
      invalid("a type is missing");
    if (std::optional<StringRef> Name = Json->getAsString())
      return lookUp(*Name, Space);
    if (const json::Array *Branches = Json->getAsArray())
      return parseUnion(*Branches, Space);
    const json::Object *Object = Json->getAsObject();
    std::optional<StringRef> Tag = Object ? Object->getString("type") : std::nullopt;
    if (!Tag)
      invalid("a type is neither a name, a list nor an object with a \"type\"");
    if (Tag == "record" || Tag == "error")
      return parseRecord(*Object, Space);
    if (Tag == "array" || Tag == "map") {
      const Node *Items = parse(Object->get(Tag == "map" ? "values" : "items"), Space);
      Node &Result =
          add(Tag == "map" ? Kind::Map : Kind::Array,
              Tag == "map" ? Type::map(Type::string(), Items->Ty) : Type::array(Items->Ty));
      Result.Members.push_back({Items});
      if (How == Reading::AsIceberg && Tag == "array" &&
          Object->getString("logicalType") == "map") {
        if (Items->Tag != Kind::Record || Items->Members.size() != 2)
          invalid("the items of a map are not pairs");
        Result.Ty = Type::map(Items->Members[0].Value->Ty, Items->Members[1].Value->Ty);
      }
      return &Result;
    }
    if (Tag == "enum") {
      Node &Result = addNamed(Kind::Enum, Type::string(), *Object, Space);
      Result.Symbols = stringsOf(Object->getArray("symbols"));
      return &Result;
    }
    Node *Result = primitive(*Tag);
    if (Tag == "fixed") {
      Result = &addNamed(Kind::Fixed, Type::binary(), *Object, Space);
      int64_t Size = Object->getInteger("size").value_or(-1);
      if (Size < 0 || Size > INT32_MAX)
        invalid("a fixed has no size");
      Result->Size = Size;
    }
    if (!Result)
      return lookUp(*Tag, Space);
    applyLogicalType(*Result, *Object);
    return Result;
  }

private:
  Node &add(Kind Tag, const Type *Ty) { return Nodes.emplace_back(Node{.Tag = Tag, .Ty = Ty}); }

  static std::string fullName(StringRef Name, StringRef Space) {
    return Name.contains('.') || Space.empty() ? Name.str() : fmt::format("{}.{}", Space, Name);
  }

  Node &addNamed(Kind Tag, const Type *Ty, const json::Object &Object, StringRef Space) {
    std::optional<StringRef> Name = Object.getString("name");
    if (!Name)
      invalid("a record, enum or fixed has no name");
    Node &Result = add(Tag, Ty);
    Result.Name = fullName(*Name, Object.getString("namespace").value_or(Space));
    if (!Named.try_emplace(Result.Name, &Result).second)
      invalid(fmt::format("'{}' is defined twice", Result.Name));
    return Result;
  }

  Node *primitive(StringRef Name) {
    struct Primitive {
      StringRef Name;
      Kind Tag;
      TypeKind Ty;
    };
    static constexpr Primitive Primitives[] = {
        {"null", Kind::Null, TypeKind::Void},     {"boolean", Kind::Boolean, TypeKind::Boolean},
        {"int", Kind::Int, TypeKind::Int},        {"long", Kind::Long, TypeKind::BigInt},
        {"float", Kind::Float, TypeKind::Float},  {"double", Kind::Double, TypeKind::Double},
        {"bytes", Kind::Bytes, TypeKind::Binary}, {"string", Kind::String, TypeKind::String}};
    for (const Primitive &Entry : Primitives)
      if (Entry.Name == Name)
        return &add(Entry.Tag, Type::get(Entry.Ty));
    return nullptr;
  }

  const Node *lookUp(StringRef Name, StringRef Space) {
    const Node *Found = primitive(Name);
    for (const std::string &Full : {fullName(Name, Space), Name.str()})
      Found = Found ? Found : Named.lookup(Full);
    if (!Found)
      invalid(fmt::format("no type is named '{}'", Name));
    if (!Found->Ty)
      invalid(fmt::format("'{}' holds itself, which no Hive type can", Name));
    return Found;
  }

  /// Hive takes a length in quotes too, but until 4.0 a precision or scale only from an old file.
  unsigned parameter(const json::Object &Object, StringRef Name, unsigned Least,
                     unsigned Most) const {
    int64_t Value = Object.getInteger(Name).value_or(0);
    std::optional<StringRef> Quoted = Object.getString(Name);
    bool MayBeQuoted =
        !DeclaredUnder || DeclaredUnder->has(Feature::QuotedAvroNumbers) || Name == "maxLength";
    if ((Quoted && (!MayBeQuoted || Quoted->getAsInteger(10, Value))) || Value < Least ||
        Value > Most)
      invalid(fmt::format("\"{}\" must be a number from {} to {}", Name, Least, Most));
    return unsigned(Value);
  }

  void applyLogicalType(Node &Target, const json::Object &Object) const {
    StringRef Logical = Object.getString("logicalType").value_or("");
    if (Target.Ty == Type::binary() && Logical.equals_insensitive("decimal")) {
      unsigned Precision = parameter(Object, "precision", 1, Type::MaxPrecision);
      Target.Ty = Type::decimal(Precision, parameter(Object, "scale", 0, Precision));
    } else if (Target.Tag == Kind::String && Logical.equals_insensitive("char")) {
      Target.Ty = Type::fixedChar(parameter(Object, "maxLength", 1, Type::MaxCharLength));
    } else if (Target.Tag == Kind::String && Logical.equals_insensitive("varchar")) {
      Target.Ty = Type::varchar(parameter(Object, "maxLength", 1, Type::MaxVarcharLength));
    } else if (Target.Tag == Kind::Int && Logical == "date") {
      Target.Ty = Type::date();
    } else if (Target.Tag == Kind::Long) {
      // Hive 2 knows only this one, and takes the others for a BIGINT.
      if (Logical == "timestamp-millis")
        Target.Ty = Type::timestamp();
      Target.IsWallTime = Logical.consume_front("local-");
      Target.TimeUnit = Logical == "timestamp-millis"   ? NanosPerMilli
                        : Logical == "timestamp-micros" ? 1000
                        : Logical == "timestamp-nanos"  ? 1
                                                        : 0;
      Target.IsWallTime &= Target.TimeUnit != 0;
      if (How == Reading::AsIceberg && Logical == "timestamp-micros") {
        Target.IsWallTime = true;
        bool HasZone = Object.getBoolean("adjust-to-utc").value_or(false);
        Target.Ty = Type::get(HasZone ? TypeKind::TimestampTZ : TypeKind::Timestamp);
      }
    }
  }

  /// Named types can double a type's size at each level, and add levels without nesting the text.
  static void checkSize(ArrayRef<Member> Members) {
    size_t Length = 0;
    for (const Member &Part : Members) {
      Length += Part.Value->Ty->name().size();
      unsigned Depth = 0;
      for (char C : Part.Value->Ty->name())
        if ((Depth += (C == '<') - (C == '>' && Depth)) > MaxDepth || Length > MaxTypeNameLength)
          invalid("it is too large");
    }
  }

  static void checkFieldName(StringRef Name, const Node &Record) {
    if (!isAvroName(Name))
      invalid(fmt::format(
          "the field '{}' must be named with letters, '_' and, after the first, digits", Name));
    if (llvm::any_of(Record.Members, [&](const Member &Earlier) { return Earlier.Name == Name; }))
      invalid(fmt::format("'{}' has two fields named '{}'", Record.Name, Name));
  }

  const Node *parseRecord(const json::Object &Object, StringRef Space) {
    Node &Result = addNamed(Kind::Record, nullptr, Object, Space);
    const json::Array *Fields = Object.getArray("fields");
    if (!Fields)
      invalid(fmt::format("the record '{}' has no fields", Result.Name));
    size_t Dot = StringRef(Result.Name).rfind('.');
    Space = StringRef(Result.Name).take_front(Dot == StringRef::npos ? 0 : Dot);
    std::vector<Field> Parts;
    for (const json::Value &Item : *Fields) {
      const json::Object *Part = Item.getAsObject();
      StringRef Name = Part ? Part->getString("name").value_or("") : "";
      if (Name.empty())
        invalid(fmt::format("a field of '{}' has no name", Result.Name));
      if (DeclaredUnder && DeclaredUnder->has(Feature::CheckedAvroNames))
        checkFieldName(Name, Result);
      Result.Members.push_back({parse(Part->get("type"), Space), Name.str(),
                                Part->getString("doc").value_or("").str(),
                                stringsOf(Part->getArray("aliases")), Part->get("default"),
                                Part->getInteger("field-id")});
      Parts.push_back({Name.lower(), Result.Members.back().Value->Ty});
    }
    checkSize(Result.Members);
    Result.Ty = Type::structOf(Parts);
    return &Result;
  }

  const Node *parseUnion(const json::Array &Branches, StringRef Space) {
    Node &Result = add(Kind::Union, nullptr);
    if (Branches.empty())
      invalid("a union has no branches");
    std::vector<const Type *> Types;
    for (const json::Value &Item : Branches) {
      const Node *Branch = parse(&Item, Space);
      if (Branch->Tag == Kind::Union)
        invalid("a union holds a union");
      Result.Members.push_back({Branch});
      if (Branch->Tag != Kind::Null)
        Types.push_back(Branch->Ty);
    }
    checkSize(Result.Members);
    Result.Ty = Types.empty()         ? Type::null()
                : Result.isOptional() ? Types[0]
                                      : Type::unionOf(Types);
    return &Result;
  }

  std::deque<Node> &Nodes;
  std::optional<Conventions> DeclaredUnder;
  Reading How;
  llvm::StringMap<const Node *> Named;
};

class SchemaWriter {
public:
  json::Value record(StringRef Name, ArrayRef<Field> Fields) {
    json::Array Items;
    for (const Field &Part : Fields) {
      // Java would refuse a file with such a name.
      if (!isAvroName(Part.Name))
        fail(ErrorMsg::GENERIC_ERROR,
             "Avro cannot name a field '{}': it takes letters, '_' and, after the first, digits",
             Part.Name);
      Items.push_back(json::Object{
          {"name", json::fixUTF8(Part.Name)}, {"type", nullable(Part.Ty)}, {"default", nullptr}});
    }
    return json::Object{{"type", "record"}, {"name", Name.str()}, {"fields", std::move(Items)}};
  }

private:
  json::Value nullable(const Type *Ty) {
    json::Array Branches{"null"};
    if (Ty->is(TypeKind::Union))
      for (const Field &Alternative : Ty->fields())
        Branches.push_back(bare(Alternative.Ty));
    else if (!Ty->is(TypeKind::Void))
      Branches.push_back(bare(Ty));
    return Branches;
  }

  json::Value bare(const Type *Ty) {
    switch (Ty->kind()) {
    case TypeKind::Boolean:
    case TypeKind::Float:
    case TypeKind::Double:
    case TypeKind::String:
      return Ty->name();
    case TypeKind::TinyInt:
    case TypeKind::SmallInt:
    case TypeKind::Int:
      return "int";
    case TypeKind::BigInt:
      return "long";
    case TypeKind::Binary:
      return "bytes";
    case TypeKind::Decimal:
      return json::Object{{"type", "bytes"},
                          {"logicalType", "decimal"},
                          {"precision", Ty->precision()},
                          {"scale", Ty->scale()}};
    case TypeKind::Char:
    case TypeKind::Varchar:
      return json::Object{{"type", "string"},
                          {"logicalType", Ty->is(TypeKind::Char) ? "char" : "varchar"},
                          {"maxLength", Ty->length()}};
    case TypeKind::Date:
      return json::Object{{"type", "int"}, {"logicalType", "date"}};
    case TypeKind::Timestamp:
      return json::Object{{"type", "long"}, {"logicalType", "timestamp-millis"}};
    case TypeKind::Array:
      return json::Object{{"type", "array"}, {"items", nullable(Ty->element())}};
    case TypeKind::Map:
      if (Ty->key() != Type::string())
        fail(ErrorMsg::GENERIC_ERROR, "Avro cannot store {}: a map's keys must be strings",
             Ty->name());
      return json::Object{{"type", "map"}, {"values", nullable(Ty->value())}};
    case TypeKind::Struct:
      return record(fmt::format("record_{}", Records++), Ty->fields());
    default:
      fail(ErrorMsg::GENERIC_ERROR, "Avro cannot store the type {}", Ty->name());
    }
  }

  unsigned Records = 0;
};

} // namespace

bool Node::isOptional() const {
  return Tag == Kind::Union && tagOf(Members.size()) < std::min<size_t>(Members.size(), 2);
}

size_t Node::tagOf(size_t Branch) const {
  return llvm::count_if(ArrayRef(Members).take_front(Branch),
                        [](const Member &Other) { return Other.Value->Tag != Kind::Null; });
}

Schema::Schema(StringRef Source, std::optional<Conventions> DeclaredUnder, Reading How)
    : Text(plainJson(Source)) {
  llvm::Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    invalid(llvm::toString(Parsed.takeError()));
  Json = std::move(*Parsed);
  Root = SchemaParser(Nodes, DeclaredUnder, How).parse(&Json, "");
  if (Root->Tag != Kind::Record)
    invalid("it is not that of a record");
}

static std::string readSchemaAt(StringRef Url, const Mounts &Places) {
  FileRef File = Places.locate(Url, Mounts::Read);
  if (Places.hasStandIn(Url) && !File.System->exists(File.Path))
    fail(ErrorMsg::UNMAPPED_LOCATION,
         "the Avro schema '{}' is not in the sandbox: map it with --mount PREFIX=DIR, or in a test "
         "give it under 'files'",
         Url);
  return File.System->readFile(File.Path);
}

std::unique_ptr<Schema> declaredSchema(const FormatSpec &Spec, const Mounts *Places,
                                       std::optional<Conventions> DeclaredUnder) {
  if (StringRef Literal = Spec.get("avro.schema.literal", "none"); Literal != "none")
    return std::make_unique<Schema>(Literal, DeclaredUnder);
  StringRef Url = Spec.get("avro.schema.url", "none");
  if (Url == "none")
    return nullptr;
  return std::make_unique<Schema>(readSchemaAt(Url, Places ? *Places : Mounts()), DeclaredUnder);
}

std::unique_ptr<Schema> schemaOfColumns(const FormatSpec &Spec) {
  StringRef Table = Spec.get("name", "baseRecord");
  json::Value Record =
      SchemaWriter().record(json::fixUTF8(Spec.get("avro.schema.name", Table)), Spec.Columns);
  if (std::optional<StringRef> Space = Spec.find("avro.schema.namespace"))
    (*Record.getAsObject())["namespace"] = json::fixUTF8(*Space);
  std::string Text;
  llvm::raw_string_ostream(Text) << Record;
  return std::make_unique<Schema>(Text);
}

} // namespace hivec::avro
