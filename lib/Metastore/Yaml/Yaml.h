// Reads and writes structs as YAML, from one description of their fields.
//
// A struct is described by an overload of mapFields(yaml::Mapper &, T &), and a type that is
// written as one scalar by a specialization of yaml::Scalar.
#pragma once

#include "Basic/LLVM.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hivec::yaml {

struct Node {
  enum KindType : uint8_t { Null, Scalar, Sequence, Map };

  KindType Kind = Null;
  std::string Text;
  bool Quoted = false;
  std::vector<Node> Items; ///< A map has keys and values in turn.
  int Line = 1;
};

std::string print(const Node &Root);
/// Gives the document in Text to Decode. Every fault becomes a CORRUPT_METADATA with Path and line.
void parse(StringRef Text, StringRef Path, function_ref<void(const Node &)> Decode);

/// These are for use under parse().
[[noreturn]] void failAt(const Node &Place, std::string Message);
void expect(const Node &Found, Node::KindType Kind);

/// Has Quoted; Expected, which names the type in errors; print(); and parse(), which gives an
/// optional.
template <typename T> struct Scalar;

template <> struct Scalar<std::string> {
  static constexpr bool Quoted = true;
  static constexpr StringRef Expected = "a string";
  static std::string print(const std::string &Value) { return Value; }
  static std::optional<std::string> parse(StringRef Text) { return Text.str(); }
};

template <> struct Scalar<bool> {
  static constexpr bool Quoted = false;
  static constexpr StringRef Expected = "true or false";
  static std::string print(bool Value) { return Value ? "true" : "false"; }
  static std::optional<bool> parse(StringRef Text);
};

template <> struct Scalar<double> {
  static constexpr bool Quoted = false;
  static constexpr StringRef Expected = "a number";
  static std::string print(double Value) { return fmt::format("{}", Value); }
  static std::optional<double> parse(StringRef Text);
};

template <std::signed_integral T> struct Scalar<T> {
  static constexpr bool Quoted = false;
  static constexpr StringRef Expected = "an integer";
  static std::string print(T Value) { return std::to_string(Value); }
  static std::optional<T> parse(StringRef Text) {
    T Value = 0;
    return Text.getAsInteger(10, Value) ? std::nullopt : std::optional(Value);
  }
};

template <typename T> Node encode(const T &Value);
template <typename T> void decode(const Node &Source, T &Value);

class Mapper {
public:
  /// Writes the fields that Map names.
  static Node write(function_ref<void(Mapper &)> Map);
  /// Reads the fields that Map names, and refuses any other.
  static void read(const Node &Source, function_ref<void(Mapper &)> Map);

  bool isReading() const { return Source != nullptr; }

  template <typename T> void required(StringRef Key, T &Value) {
    if (!isReading())
      add(Key, encode(Value));
    else
      decode(*find(Key, /*Required=*/true), Value);
  }

  /// A field that is left out when it has its default.
  template <typename T>
  void optional(StringRef Key, T &Value, const std::type_identity_t<T> &Default = T()) {
    if (isReading() ? find(Key) != nullptr : !(Value == Default))
      required(Key, Value);
    else if (isReading())
      Value = Default;
  }

  /// A nested map, left out when it is empty.
  void group(StringRef Key, function_ref<void(Mapper &)> Map);

private:
  void add(StringRef Key, Node Value);
  const Node *find(StringRef Key, bool Required = false);

  const Node *Source = nullptr;
  std::vector<std::string> Known;
  Node Output{Node::Map};
};

template <typename T>
concept IsScalar = requires { Scalar<T>::Quoted; };
template <typename T>
concept IsOptional = requires(T Value) { Value.has_value(); };
template <typename T>
concept IsMap = requires { typename T::mapped_type; };
template <typename T>
concept IsSequence = requires(T Value) { Value.emplace_back(); };

template <typename T> Node encode(const T &Value) {
  if constexpr (IsScalar<T>) {
    return {Node::Scalar, Scalar<T>::print(Value), Scalar<T>::Quoted};
  } else if constexpr (IsOptional<T>) {
    return Value ? encode(*Value) : Node();
  } else if constexpr (IsMap<T>) {
    Node Result{Node::Map};
    for (const auto &[Key, Item] : Value) {
      Result.Items.push_back(encode(Key));
      Result.Items.push_back(encode(Item));
    }
    return Result;
  } else if constexpr (IsSequence<T>) {
    Node Result{Node::Sequence};
    for (const auto &Item : Value)
      Result.Items.push_back(encode(Item));
    return Result;
  } else {
    // A mapper that writes changes nothing.
    return Mapper::write([&](Mapper &Fields) { mapFields(Fields, const_cast<T &>(Value)); });
  }
}

template <typename T> void decode(const Node &Source, T &Value) {
  if constexpr (IsScalar<T>) {
    if (Source.Kind != Node::Scalar)
      failAt(Source, fmt::format("expected {}", Scalar<T>::Expected));
    std::optional<T> Parsed = Scalar<T>::parse(Source.Text);
    if (!Parsed)
      failAt(Source, fmt::format("expected {}, found '{}'", Scalar<T>::Expected, Source.Text));
    Value = std::move(*Parsed);
  } else if constexpr (IsOptional<T>) {
    Value.reset();
    if (Source.Kind != Node::Null)
      decode(Source, Value.emplace());
  } else if constexpr (IsMap<T>) {
    expect(Source, Node::Map);
    Value.clear();
    for (size_t I = 0; I < Source.Items.size(); I += 2) {
      typename T::key_type Key;
      decode(Source.Items[I], Key);
      auto [Place, IsNew] = Value.try_emplace(std::move(Key));
      if (!IsNew)
        failAt(Source.Items[I], "this key appears twice");
      decode(Source.Items[I + 1], Place->second);
    }
  } else if constexpr (IsSequence<T>) {
    expect(Source, Node::Sequence);
    Value.clear();
    for (const Node &Item : Source.Items)
      decode(Item, Value.emplace_back());
  } else {
    Mapper::read(Source, [&](Mapper &Fields) { mapFields(Fields, Value); });
  }
}

} // namespace hivec::yaml
