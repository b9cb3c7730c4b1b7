// A connection to a Hive metastore service. All its calls only read, so one that is cut off is made
// again, on the next of the servers if there are several.
#pragma once

#include "Basic/LLVM.h"

#include <Catalog.h>

#include <optional>

namespace hivec::service {

/// The replies other than an answer that a caller may allow for. Any other reply is a failure.
enum class Reply : uint8_t { Answer, NoSuchObject, NoSuchMethod, Refusal };

class Connection {
public:
  /// Urls is thrift://host[:port], or several with commas.
  explicit Connection(StringRef Urls);

  /// Call makes one call on a client. Fails with METASTORE_COMMUNICATION_FAILED.
  Reply ask(function_ref<void()> Call, ArrayRef<Reply> Allowed);
  void require(function_ref<void()> Call) { ask(Call, {}); }
  /// Makes a call that some versions of Hive lack.
  bool isOffered(function_ref<void()> Call) {
    return ask(Call, Reply::NoSuchMethod) == Reply::Answer;
  }

  /// It is replaced when the connection is made again.
  std::optional<hms::CatalogClient> Client;

private:
  struct Server {
    std::string Host;
    uint16_t Port = 9083;
  };

  void connect();
  Reply askOnce(function_ref<void()> Call, ArrayRef<Reply> Allowed);

  std::vector<Server> Servers; ///< The current one first.
};

} // namespace hivec::service
