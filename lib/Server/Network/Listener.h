// Accepts TCP connections, and serves each on a thread of its own.
#pragma once

#include "Server/Service.h"

#include <condition_variable>
#include <list>
#include <thread>

namespace apache::thrift::transport {
class TServerSocket;
class TSocket;
class TTransport;
} // namespace apache::thrift::transport

namespace hivec {

class Connection {
public:
  using Socket = apache::thrift::transport::TSocket;
  using Transport = apache::thrift::transport::TTransport;

  Connection(const Service &Server, std::shared_ptr<Socket> Peer);
  Connection(const Connection &) = delete;
  Connection &operator=(const Connection &) = delete;
  ~Connection();

  /// The client's bytes, decrypted if the port has TLS. It has no buffer.
  const std::shared_ptr<Transport> &transport() const { return Bytes; }
  int descriptor() const { return Descriptor; }
  /// Sets how long a read or a write may wait, up to the server's limit.
  void allowSilence(std::chrono::seconds Longest);
  /// Whether the client has gone, or the server is stopping: its statements should then end.
  bool isAbandoned() const;

  // A connection whose request stays incomplete gives way when the port is full.
  void requestBegan();
  void requestArrived() { GivesWayFrom = Clock::time_point::max(); }

private:
  friend class Listener;
  using Clock = std::chrono::steady_clock;

  void startTls(const TlsIdentity &Identity);

  const Service &Server;
  std::shared_ptr<Socket> Peer;
  std::shared_ptr<Transport> Bytes;
  /// A duplicate, which stays valid for other threads when Thrift closes its own.
  const int Descriptor;
  std::atomic<Clock::time_point> GivesWayFrom = Clock::now();
  bool GaveWay = false;
};

class Listener {
public:
  /// An exception ends the connection, and only that one.
  using Protocol = std::function<void(Connection &)>;

  /// Port 0 takes a free one. With Tls, only a client that completes a handshake is served.
  Listener(const Service &Server, const std::string &Host, int Port, const TlsIdentity *Tls,
           Protocol Serve);
  /// Ends every connection, and waits for them.
  ~Listener();

  int port() const;

private:
  void acceptAll();
  bool makeRoom();
  void serve(std::list<Connection>::iterator Client);

  const Service &Server;
  const TlsIdentity *Tls;
  Protocol Serve;
  std::unique_ptr<apache::thrift::transport::TServerSocket> Socket;
  std::atomic<bool> Stopping = false;
  std::mutex Mutex;
  std::condition_variable Closed;
  std::list<Connection> Open;
  std::thread Acceptor;
};

} // namespace hivec
