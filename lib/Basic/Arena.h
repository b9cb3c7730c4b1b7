// Owns the nodes of one statement's resolved tree and plan, so that they can point at each other.
#pragma once

#include <llvm/Support/Allocator.h>

#include <type_traits>
#include <utility>
#include <vector>

namespace hivec {

class Arena {
public:
  Arena() = default;
  Arena(const Arena &) = delete;
  Arena &operator=(const Arena &) = delete;
  ~Arena() {
    for (auto It = Destructors.rbegin(); It != Destructors.rend(); ++It)
      It->second(It->first);
  }

  template <typename T, typename... Ts> T *make(Ts &&...Args) {
    T *Node = new (Memory.Allocate<T>()) T(std::forward<Ts>(Args)...);
    if constexpr (!std::is_trivially_destructible_v<T>)
      Destructors.emplace_back(Node, [](void *P) { static_cast<T *>(P)->~T(); });
    return Node;
  }

private:
  llvm::BumpPtrAllocator Memory;
  std::vector<std::pair<void *, void (*)(void *)>> Destructors;
};

} // namespace hivec
