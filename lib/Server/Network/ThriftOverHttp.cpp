#include "Server/Network/ThriftOverHttp.h"

#include "Server/Network/HttpExchange.h"

#include <thrift/TProcessor.h>
#include <thrift/transport/TBufferTransports.h>

namespace hivec {
namespace {

class ThriftExchange : public HttpExchange {
public:
  ThriftExchange(const Service &Shared, Connection &Client, ArrayRef<std::string> HostNames,
                 ProcessorFactory Create)
      : HttpExchange(Shared, Client), HostNames(HostNames), Create(Create) {
    Post(".*", [this](const Request &In, Response &Out) { answer(In, Out); });
  }

private:
  static constexpr const char *MediaType = "application/x-thrift";

  /// No web page may drive this port. A browser gives every POST an Origin, and sends this media
  /// type to another site only if that allows it. A page whose name was rebound to this address
  /// has the wrong Host; where there are passwords it has none, so any Host will do.
  bool admit(const Request &In, Response &Out) const override {
    StringRef Path = In.path, Wanted = thriftHttpPath(Shared.Defaults.Conf);
    Path.consume_front("/");
    Path.consume_back("/");
    if (In.has_header("Origin"))
      refuse(Out, 403, "this port does not serve web pages");
    else if (!Shared.Users && !isAddressedTo(In, HostNames))
      refuse(Out, 403, "this Host is not the server's; see --web-host");
    else if (In.has_param("doAs"))
      refuse(Out, 403, "acting as another user with doAs is not implemented");
    else if (Path != Wanted)
      refuse(Out, 404, fmt::format("the HiveServer2 protocol is served at /{}", Wanted));
    else if (In.method != "POST")
      refuse(Out, 405, "a call must be a POST");
    else if (!StringRef(In.get_header_value("Content-Type")).starts_with_insensitive(MediaType))
      refuse(Out, 415, fmt::format("a call must be {}", MediaType));
    else
      return true;
    return false;
  }

  void answer(const Request &In, Response &Out) {
    using apache::thrift::transport::TMemoryBuffer;
    Client.requestArrived();
    auto Call = std::make_shared<TMemoryBuffer>(), Reply = std::make_shared<TMemoryBuffer>();
    Call->write(StringRef(In.body).bytes_begin(), In.body.size());
    std::string User = userOf(In);
    try {
      if (Create(User.empty() ? std::nullopt : std::optional(User))
              ->process(binaryProtocol(Shared, Call), binaryProtocol(Shared, Reply), nullptr))
        return Out.set_content(Reply->getBufferAsString(), MediaType);
    } catch (const apache::thrift::TException &) {
    }
    refuse(Out, 400, "the request is not a call in Thrift's binary protocol");
  }

  ArrayRef<std::string> HostNames;
  ProcessorFactory Create;
};

} // namespace

StringRef thriftHttpPath(const Settings &Conf) {
  return Conf.get(setting::Server2ThriftHttpPath).trim('/');
}

void serveThriftOverHttp(const Service &Server, Connection &Client, ArrayRef<std::string> HostNames,
                         ProcessorFactory Create) {
  ThriftExchange(Server, Client, HostNames, Create).serveAll();
}

} // namespace hivec
