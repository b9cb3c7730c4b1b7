#include "Exec/Runtime/Serialization.h"

#include <array>
#include <cstring>

namespace hivec::exec {

template <typename T> static void putArray(std::string &Out, const T *Values, size_t Count) {
  if (Count != 0)
    Out.append(reinterpret_cast<const char *>(Values), Count * sizeof(T));
}

template <typename T> static void getArray(const char *&In, T *Values, size_t Count) {
  if (Count != 0)
    std::memcpy(Values, std::exchange(In, In + Count * sizeof(T)), Count * sizeof(T));
}

/// The width of a value in a vector that is not of strings.
static size_t valueWidth(const Type *Ty) {
  switch (Ty->physical()) {
  case Physical::Struct:
    return 0;
  case Physical::Bool:
    return 1;
  case Physical::Int128:
    return 16;
  default:
    return 8;
  }
}

void serialize(const Vector &Values, std::string &Out) {
  size_t Rows = Values.size();
  std::array<size_t, 2> Header = {Rows, Values.mayHaveNulls()};
  putArray(Out, Header.data(), Header.size());
  if (Values.mayHaveNulls())
    putArray(Out, Values.nulls(), Rows);
  if (Values.type()->physical() == Physical::String) {
    for (size_t Row = 0; Row < Rows; ++Row) {
      StringRef Text = Values.isNull(Row) ? "" : Values.get<StringRef>(Row);
      auto Length = uint32_t(Text.size());
      putArray(Out, &Length, 1);
      Out += Text;
    }
  } else {
    putArray(Out, Values.data<char>(), Rows * valueWidth(Values.type()));
  }
  for (size_t I = 0; I < Values.numChildren(); ++I)
    serialize(Values.child(I), Out);
}

VectorPtr deserialize(const Type *Ty, const char *&In) {
  std::array<size_t, 2> Header{};
  getArray(In, Header.data(), Header.size());
  size_t Rows = Header[0];
  VectorPtr Values = Vector::create(Ty, Rows);
  if (Header[1])
    getArray(In, Values->mutableNulls(), Rows);
  if (Ty->physical() == Physical::String) {
    for (size_t Row = 0; Row < Rows; ++Row) {
      uint32_t Length = 0;
      getArray(In, &Length, 1);
      Values->data<StringRef>()[Row] = Values->copyString({std::exchange(In, In + Length), Length});
    }
  } else {
    getArray(In, Values->data<char>(), Rows * valueWidth(Ty));
  }
  for (size_t I = 0; I < Values->numChildren(); ++I)
    Values->setChild(I, deserialize(Ty->fields()[I].Ty, In));
  return Values;
}

} // namespace hivec::exec
