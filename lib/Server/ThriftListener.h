// Accepts Thrift connections, with or without SASL PLAIN, and serves each on a thread of its own.
#pragma once

#include "Server/Service.h"

#include <condition_variable>
#include <thread>

namespace apache::thrift {
class TProcessor;
namespace transport {
class TServerSocket;
class TTransport;
} // namespace transport
} // namespace apache::thrift

namespace hivec {

class ThriftListener {
public:
  /// Makes the processor of one connection. User is set when SASL has checked it.
  using ProcessorFactory =
      std::function<std::shared_ptr<apache::thrift::TProcessor>(std::optional<std::string> User)>;

  /// Port 0 takes a free one.
  ThriftListener(const Service &Server, const std::string &Host, int Port, ProcessorFactory Create);
  /// Ends every connection, and waits for them.
  ~ThriftListener();

  int port() const;

private:
  void acceptAll();
  void serve(const std::shared_ptr<apache::thrift::transport::TTransport> &Connection);

  const Service &Server;
  ProcessorFactory Create;
  std::unique_ptr<apache::thrift::transport::TServerSocket> Socket;
  std::atomic<bool> Stopping = false;
  std::mutex Mutex;
  std::condition_variable Closed;
  unsigned Open = 0;
  std::thread Acceptor;
};

} // namespace hivec
