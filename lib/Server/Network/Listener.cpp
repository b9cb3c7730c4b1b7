#include "Server/Network/Listener.h"

#include <thrift/transport/TServerSocket.h>
#include <thrift/transport/TSocket.h>

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace hivec {

using namespace apache::thrift::transport;
using namespace std::chrono_literals;

/// A machine that sleeps or loses its network closes nothing. Probes find that out in a minute.
static void probeWhenSilent(int Descriptor) {
  auto Set = [&](int Level, int Option, int Value) {
    setsockopt(Descriptor, Level, Option, &Value, sizeof Value);
  };
  Set(SOL_SOCKET, SO_KEEPALIVE, 1);
  Set(IPPROTO_TCP, TCP_KEEPIDLE, 30);
  Set(IPPROTO_TCP, TCP_KEEPINTVL, 10);
  Set(IPPROTO_TCP, TCP_KEEPCNT, 3);
}

Connection::Connection(const Service &Server, std::shared_ptr<Socket> Accepted)
    : Server(Server), Peer(std::move(Accepted)), Bytes(Peer),
      Descriptor(fcntl(Peer->getSocketFD(), F_DUPFD_CLOEXEC, 0)) {
  if (Descriptor < 0)
    throw std::system_error(errno, std::generic_category());
  probeWhenSilent(Descriptor);
  allowSilence(Server.Limits.Idle);
}

Connection::~Connection() { close(Descriptor); }

void Connection::allowSilence(std::chrono::seconds Longest) {
  int Timeout = int(std::chrono::milliseconds(std::min(Longest, Server.Limits.Idle)).count());
  Peer->setRecvTimeout(Timeout);
  Peer->setSendTimeout(Timeout);
}

/// This is on the connection's own thread, and counts as a part of its first request: a handshake
/// that stalls delays nobody, and gives way on a full port.
void Connection::startTls(const TlsIdentity &Identity) {
  allowSilence(10s);
  Bytes = Identity.accept(Descriptor);
  allowSilence(Server.Limits.Idle);
}

bool Connection::isAbandoned() const {
  pollfd Watched{Descriptor, POLLRDHUP, 0};
  return Server.Stopping || poll(&Watched, 1, 0) > 0;
}

void Connection::requestBegan() {
  // A client that was served before has a session to lose, and gets time to finish.
  if (GivesWayFrom.load() == Clock::time_point::max())
    GivesWayFrom = Clock::now() + 1s;
}

Listener::Listener(const Service &Server, const std::string &Host, int Port, const TlsIdentity *Tls,
                   Protocol Serve)
    : Server(Server), Tls(Tls), Serve(std::move(Serve)),
      Socket(std::make_unique<TServerSocket>(Host, Port)) {
  Socket->setInterruptableChildren(false);
  try {
    Socket->listen();
  } catch (const TTransportException &Failure) {
    fail(ErrorMsg::COMMAND_FAILED, "cannot listen on {}:{}: {}", Host, Port, Failure.what());
  }
  Acceptor = std::thread([this] { acceptAll(); });
}

Listener::~Listener() {
  Stopping = true;
  Socket->interrupt();
  Acceptor.join();
  std::unique_lock Lock(Mutex);
  auto ShutDown = [&](int Directions) {
    for (const Connection &Client : Open)
      shutdown(Client.Descriptor, Directions);
  };
  // Replies get a moment to leave.
  ShutDown(SHUT_RD);
  Closed.wait_for(Lock, 500ms, [&] { return Open.empty(); });
  ShutDown(SHUT_RDWR);
  Closed.wait(Lock, [&] { return Open.empty(); });
}

int Listener::port() const { return Socket->getPort(); }

/// On a full port, ends the connection that has owed the rest of a request for longest.
bool Listener::makeRoom() {
  unsigned Count = 0;
  Connection *Slowest = nullptr;
  for (Connection &Client : Open) {
    if (Client.GaveWay)
      continue;
    ++Count;
    if (!Slowest || Client.GivesWayFrom.load() < Slowest->GivesWayFrom.load())
      Slowest = &Client;
  }
  if (Count < Server.Limits.Connections)
    return true;
  if (!Slowest || Slowest->GivesWayFrom.load() > Connection::Clock::now())
    return false;
  Slowest->GaveWay = true;
  shutdown(Slowest->Descriptor, SHUT_RDWR);
  return true;
}

void Listener::acceptAll() {
  while (!Stopping) {
    try {
      auto Accepted = std::static_pointer_cast<TSocket>(Socket->accept());
      std::lock_guard Lock(Mutex);
      if (!makeRoom())
        continue;
      std::list<Connection> New;
      New.emplace_back(Server, std::move(Accepted));
      std::thread([this, Client = New.begin()] { serve(Client); }).detach();
      Open.splice(Open.end(), New);
    } catch (const std::exception &) { // Out of descriptors or threads, or stopping.
      std::this_thread::sleep_for(10ms);
    }
  }
}

void Listener::serve(std::list<Connection>::iterator Client) {
  try {
    if (Tls)
      Client->startTls(*Tls);
    Serve(*Client);
    Client->transport()->close();
  } catch (const std::exception &) { // A malformed message, a time-out or a lost peer.
    Client->Peer->close();
  }
  std::lock_guard Lock(Mutex);
  Open.erase(Client);
  releaseTlsOfThread();
  Closed.notify_all();
}

} // namespace hivec
