#include "LSP/Connection.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <unistd.h>

using namespace hivec;
using namespace hivec::lsp;

TEST(Connection, GoesOnAfterAnInternalError) {
  int Pipe[2];
  ASSERT_EQ(pipe(Pipe), 0);
  auto Send = [&](StringRef Fields) {
    const std::string Body = fmt::format(R"({{"jsonrpc":"2.0",{}}})", Fields.str()),
                      Message = fmt::format("Content-Length: {}\r\n\r\n{}", Body.size(), Body);
    EXPECT_EQ(write(Pipe[1], Message.data(), Message.size()), ssize_t(Message.size()));
  };
  Send(R"("id":1,"method":"broken")");
  Send(R"("method":"unheard")");

  std::string Output;
  llvm::raw_string_ostream Stream(Output);
  Connection Client(Pipe[0], Stream, [&]() -> std::optional<std::chrono::milliseconds> {
    Send(R"("id":2,"method":"sound")");
    close(Pipe[1]);
    throw std::logic_error("in the background");
  });
  Client.onRequest("broken", [](const json::Value &) -> json::Value {
    throw std::out_of_range("in a request \xff");
  });
  Client.onNotification("unheard", [](const json::Value &) { throw std::bad_alloc(); });
  Client.onRequest("sound", [](const json::Value &) { return "answered"; });
  Client.run();
  close(Pipe[0]);

  size_t At = 0;
  for (StringRef Expected : {R"("code":-32603,"message":"internal error: in a request)",
                             "internal error: std::bad_alloc", "internal error: in the background",
                             R"("id":2,"jsonrpc":"2.0","result":"answered")"})
    ASSERT_NE(At = Output.find(Expected, At), std::string::npos) << Expected.str() << '\n'
                                                                 << Output;
}
