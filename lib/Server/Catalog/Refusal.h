// Why a call of the metastore protocol failed, in the terms in which its clients tell failures
// apart.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>

namespace hivec::calls {

/// From the most particular to the least. A call that does not declare one raises the next that
/// fits.
enum class Fault : uint8_t {
  MissingDatabase,
  MissingTransaction,
  Missing,
  Exists,
  Invalid,
  Failure
};

struct Refusal : std::runtime_error {
  Refusal(Fault Kind, const std::string &Message) : runtime_error(Message), Kind(Kind) {}

  Fault Kind;
};

template <typename... Ts>
[[noreturn]] void refuse(Fault Kind, fmt::format_string<Ts...> Format, Ts &&...Arguments) {
  throw Refusal(Kind, fmt::format(Format, std::forward<Ts>(Arguments)...));
}

} // namespace hivec::calls
