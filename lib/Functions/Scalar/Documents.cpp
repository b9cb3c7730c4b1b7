// Picking values out of JSON, XML and URLs.

#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Parts.h"
#include "Functions/Support/JavaText.h"
#include "Functions/Support/Json.h"
#include "Functions/XPath/XPath.h"
#include "Java/Url.h"
#include "Java/Utf8.h"
#include "Vector/Cast.h"
#include "Vector/Text.h"

namespace hivec {
namespace {

struct OpenedJson {
  using Part = JsonPath;
  JsonDocument Document;

  bool open(StringRef Text) { return Document.parse(Text); }
  std::optional<StringRef> take(const JsonPath &Path) { return Document.extract(Path); }
};

BoundScalar bindGetJsonObject(CallSite &Call) {
  matchSignature(Call, {Type::string(), Type::string()});
  if (std::optional<std::string> Path = constantText(Call, 1))
    return partKernel("json", OpenedJson(), JsonPath(*Path));
  return lift(Type::string(), [Document = JsonDocument()](StringRef Json, StringRef Path) mutable {
    return Document.parse(Json) ? Document.extract(JsonPath(Path)) : std::nullopt;
  });
}

BoundScalar bindJsonRead(CallSite &Call) {
  checkArity(Call, 2, 2);
  wantText(Call, 0);
  const Type *Ty = Type::parse(StringRef(constantText(Call, 1).value_or("")).lower());
  if (!Ty)
    fail(ErrorMsg::INVALID_ARGUMENT_TYPE, Call.Args[1].Range,
         "argument 2 of 'json_read' must be a constant that names a type");
  auto Read = [Document = JsonDocument(), Rules = Call.rules()](ArrayRef<VectorPtr> Args,
                                                                size_t Row, Vector &Out) mutable {
    StringRef Json = Args[0]->get<StringRef>(Row).trim();
    if (Json.empty())
      return Out.appendNull();
    if (!Document.parse(Json))
      fail(ErrorMsg::FUNCTION_FAILED, "'json_read' got text that is no JSON: {:.80}", Json);
    Document.appendTo(Out, Rules);
  };
  return liftRows(Ty, OnNull::GiveNull, Read);
}

struct OpenedUrl {
  struct Part {
    std::string Name;
    std::optional<std::string> Key;
  };
  std::optional<Url> Parsed;
  std::string Repaired;

  bool open(StringRef Text) {
    return (Parsed = Url::parse(wellFormed(Text, Repaired))).has_value();
  }
  std::optional<StringRef> take(const Part &Wanted) const {
    return Wanted.Key ? Parsed->parameter(*Wanted.Key) : Parsed->part(Wanted.Name);
  }
};

BoundScalar bindParseUrl(CallSite &Call) {
  matchSignature(Call, {Type::string(), Type::string(), Type::string()}, 1);
  std::optional<std::string> Name = constantText(Call, 1),
                             Key = Call.Args.size() == 3 ? constantText(Call, 2) : std::nullopt;
  if (Call.Args.size() == 2 ? Name.has_value() : Name == "QUERY" && Key && isWellFormed(*Key))
    return partKernel("url", OpenedUrl(), {*Name, Key});
  if (Call.Args.size() == 2)
    return onJavaText(lift(Type::string(), [](StringRef Text, StringRef Part) {
      std::optional<Url> Parsed = Url::parse(Text);
      return Parsed ? Parsed->part(Part) : std::nullopt;
    }));
  return onJavaText(lift(Type::string(), [](StringRef Text, StringRef Part, StringRef Key) {
    std::optional<Url> Parsed = Url::parse(Text);
    return Parsed && Part == "QUERY" ? Parsed->parameter(Key) : std::nullopt;
  }));
}

template <typename F> BoundScalar xpathKernel(CallSite &Call, const Type *Result, F Read) {
  matchSignature(Call, {Type::string(), Type::string()});
  return lift(Result, [Read, Reader = XPath()](StringRef Xml, StringRef Path) mutable {
    return Reader.load(Xml, Path) ? std::optional(Read(Reader)) : std::nullopt;
  });
}

BoundScalar bindXPathBoolean(CallSite &Call) {
  return xpathKernel(Call, Type::boolean(), [](const XPath &X) { return X.boolean(); });
}

BoundScalar bindXPathString(CallSite &Call) {
  return xpathKernel(Call, Type::string(), [](const XPath &X) { return X.text(); });
}

template <TypeKind Kind> BoundScalar bindXPathFloating(CallSite &Call) {
  return xpathKernel(Call, Type::get(Kind), [](const XPath &X) {
    return Kind == TypeKind::Float ? double(float(X.number())) : X.number();
  });
}

template <TypeKind Kind> BoundScalar bindXPathInteger(CallSite &Call) {
  return xpathKernel(Call, Type::get(Kind), [](const XPath &X) {
    return truncateDouble(X.number(), integerBits(Type::get(Kind)));
  });
}

BoundScalar bindXPath(CallSite &Call) {
  checkArity(Call, 2, 2, ErrorMsg::INVALID_ARGUMENT);
  wantText(Call, 0);
  wantText(Call, 1);
  return liftRows(Type::array(Type::string()), OnNull::GiveNull,
                  [Reader = XPath()](ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) mutable {
                    if (Reader.load(Args[0]->get<StringRef>(Row), Args[1]->get<StringRef>(Row)))
                      Reader.appendValues(Out.child(0));
                    Out.closeList();
                  });
}

constexpr Function DocumentFunctions[] = {
    scalar("get_json_object", "get_json_object(json, path)",
           "The value at a path such as $.items[0].id; NULL when the JSON is invalid.", "UDFJson",
           bindGetJsonObject),
    scalar("json_read", "json_read(json, type)", "The JSON as a value of the named type.",
           "generic.GenericUDFJsonRead", bindJsonRead),
    scalar("parse_url", "parse_url(url, part[, key])",
           "The HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY or USERINFO of a URL, or one key "
           "of its QUERY.",
           "UDFParseUrl", bindParseUrl),
    scalar("xpath", "xpath(xml, path)",
           "The array of the texts and attributes that a path selects.", "xml.GenericUDFXPath",
           bindXPath),
    scalar("xpath_boolean", "xpath_boolean(xml, path)", "An XPath expression's value as a boolean.",
           "xml.UDFXPathBoolean", bindXPathBoolean),
    scalar("xpath_double", "xpath_double(xml, path)", "An XPath expression's value as a double.",
           "xml.UDFXPathDouble", bindXPathFloating<TypeKind::Double>),
    scalar("xpath_float", "xpath_float(xml, path)", "An XPath expression's value as a float.",
           "xml.UDFXPathFloat", bindXPathFloating<TypeKind::Float>),
    scalar("xpath_int", "xpath_int(xml, path)", "An XPath expression's value as an int.",
           "xml.UDFXPathInteger", bindXPathInteger<TypeKind::Int>),
    scalar("xpath_long", "xpath_long(xml, path)", "An XPath expression's value as a bigint.",
           "xml.UDFXPathLong", bindXPathInteger<TypeKind::BigInt>),
    scalar("xpath_number", "xpath_number(xml, path)", "The same as xpath_double.",
           "xml.UDFXPathDouble", bindXPathFloating<TypeKind::Double>),
    scalar("xpath_short", "xpath_short(xml, path)", "An XPath expression's value as a smallint.",
           "xml.UDFXPathShort", bindXPathInteger<TypeKind::SmallInt>),
    scalar("xpath_string", "xpath_string(xml, path)", "An XPath expression's value as text.",
           "xml.UDFXPathString", bindXPathString),
};

} // namespace

ArrayRef<Function> documentFunctions() { return DocumentFunctions; }

} // namespace hivec
