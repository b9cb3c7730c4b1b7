// TLS for a port: the server's certificate and key, and the encrypted transport of one connection.
#pragma once

#include "Basic/LLVM.h"

#include <memory>

struct ssl_ctx_st;

namespace apache::thrift::transport {
class TTransport;
} // namespace apache::thrift::transport

namespace hivec {

class TlsIdentity {
public:
  /// Both files are PEM, and may be the same one. The server's certificate comes before those that
  /// signed it. Fails with INVALID_SETTING, and says what is wrong with which file.
  TlsIdentity(StringRef CertificatePath, StringRef KeyPath);

  /// Shakes hands on a blocking socket, which must outlive the transport. Throws
  /// TTransportException when the peer does not speak TLS 1.2 or later, or the socket times out.
  std::shared_ptr<apache::thrift::transport::TTransport> accept(int Descriptor) const;

private:
  std::shared_ptr<ssl_ctx_st> Context;
};

/// Frees what OpenSSL keeps for this thread. One that nobody joins must do so before the process
/// may end.
void releaseTlsOfThread();

} // namespace hivec
