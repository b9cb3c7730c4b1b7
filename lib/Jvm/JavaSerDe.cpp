#include "Jvm/JavaSerDe.h"

#include "Jvm/Link.h"
#include "Jvm/SessionClasses.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::jvm {
namespace {

/// An instance that is initialized with a table's properties, and what it says of itself.
class SerDeInstance {
public:
  explicit SerDeInstance(const FormatSpec &Spec)
      : Class(std::make_shared<Link>(
            static_cast<SessionClasses *>(Spec.OtherSerDes)->linkToSerDe(Spec.SerDe))),
        Object(Class, opening(Spec), [&](Reply &Answer) { readColumns(Answer, Spec); }) {}

  std::vector<SerDeColumn> Columns;
  const std::shared_ptr<const Link> Class;
  Instance Object;

private:
  Request opening(const FormatSpec &Spec) const {
    Request Message = Class->about(Verb::OpenSerDe);
    Message.count(Spec.Properties.size());
    for (const auto &[Name, Value] : Spec.Properties)
      Message.text(Name).text(Value);
    Message.count(Spec.Columns.size());
    for (const Field &Column : Spec.Columns)
      Message.text(Column.Name).type(Column.Ty);
    return Message;
  }

  static bool isDeclared(const FormatSpec &Spec, size_t Index, StringRef Name) {
    return Index < Spec.Columns.size() && Name.equals_insensitive(Spec.Columns[Index].Name);
  }

  void readColumns(Reply &Answer, const FormatSpec &Spec) {
    for (const Field &Column : Answer.type()->fields()) {
      Columns.push_back({Column.Name, Column.Ty});
      // A class that hands on the comments that it was given has none to give.
      if (StringRef Comment = Answer.text();
          !Comment.empty() || !isDeclared(Spec, Columns.size() - 1, Column.Name))
        Columns.back().Comment = Comment;
    }
  }
};

class JavaDecoder final : public RowDecoder {
public:
  JavaDecoder(const FormatSpec &Spec, DecodeOptions Options)
      : Java(Spec), Options(std::move(Options)) {}

  bool decodeWritables(StringRef Class) override {
    WritableClass = Class;
    return true;
  }

  Batch decode(ArrayRef<StringRef> Records) override {
    Request Message = Java.Object.request(Verb::Deserialize);
    Message.text(WritableClass).count(Options.Wanted.size());
    std::vector<VectorPtr> Values;
    for (unsigned Index : Options.Wanted) {
      Message.count(Index);
      // A script's output may be declared with more columns than the class gives.
      Values.push_back(
          Vector::create(Index < Java.Columns.size() ? Java.Columns[Index].Ty : Type::null()));
    }
    Message.count(Records.size());
    for (StringRef Record : Records)
      Message.text(Record);

    Reply Answer = send(Message);
    for (size_t Row = 0; Row < Records.size(); ++Row)
      for (const VectorPtr &Column : Values)
        Answer.value(*Column);
    Batch Result{{}, Records.size()};
    for (const VectorPtr &Column : Values)
      Result.Columns.emplace_back(Java.Class->fromJava(Column));
    return Result;
  }

private:
  Reply send(const Request &Message) const {
    try {
      return Java.Object.send(Message);
    } catch (const JavaFailure &Failure) {
      if (Options.Bad)
        Options.Bad->CurrentRow = Failure.Position.value_or(0);
      throw;
    }
  }

  SerDeInstance Java;
  DecodeOptions Options;
  std::string WritableClass; ///< Empty for lines of text.
};

class JavaEncoder final : public RowEncoder {
public:
  explicit JavaEncoder(const FormatSpec &Spec) : Java(Spec) {}

  std::string encodeWritables() override {
    GivesWritables = true;
    return Java.Object.send(Java.Object.request(Verb::Serialize).flag(true).count(0)).text().str();
  }

  void beginBatch(ArrayRef<const Vector *> Columns, size_t Rows) override {
    std::vector<VectorPtr> Values;
    // These pointers own nothing, and nothing writes through them.
    for (const Vector *Column : Columns)
      Values.push_back(Java.Class->toJava({VectorPtr(), const_cast<Vector *>(Column)}, Rows));
    Request Message = Java.Object.request(Verb::Serialize);
    Message.flag(GivesWritables).count(Rows);
    for (size_t Row = 0; Row < Rows; ++Row)
      for (const VectorPtr &Column : Values)
        Message.value(*Column, Row);
    Reply Answer = Java.Object.send(Message);
    if (GivesWritables)
      Answer.text();
    Records.resize(Rows);
    for (std::string &Record : Records)
      Record = Answer.text();
  }

  void encode(ArrayRef<const Vector *>, size_t Row, std::string &Out) override {
    Out += std::exchange(Records[Row], {});
  }

private:
  SerDeInstance Java;
  bool GivesWritables = false;
  std::vector<std::string> Records; ///< Of the batch at hand.
};

SerDeColumns columnsOfClass(const FormatSpec &Spec, const Mounts *) {
  return SerDeInstance(Spec).Columns;
}

} // namespace

const SerDe JavaSerDe = {.MakeDecoder = makeDecoder<JavaDecoder>,
                         .MakeEncoder = makeEncoder<JavaEncoder>,
                         .Columns = columnsOfClass};

} // namespace hivec::jvm
