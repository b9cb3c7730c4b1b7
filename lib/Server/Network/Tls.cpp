#include "Server/Network/Tls.h"

#include "Basic/Error.h"
#include "Project/TextFile.h"

#include <thrift/transport/TVirtualTransport.h>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

namespace hivec {
namespace {

using apache::thrift::transport::TTransportException;

template <auto Free> struct FreedBy {
  void operator()(auto *Object) const { Free(Object); }
};
template <typename T, auto Free> using OpenSslOwner = std::unique_ptr<T, FreedBy<Free>>;

class TlsTransport : public apache::thrift::transport::TVirtualTransport<TlsTransport> {
public:
  TlsTransport(SSL_CTX *Context, int Descriptor) : Channel(SSL_new(Context)) {
    if (!Channel || !SSL_set_fd(Channel.get(), Descriptor))
      throw std::bad_alloc();
    if (!transfer([&] { return SSL_accept(Channel.get()); }))
      throw TTransportException(TTransportException::END_OF_FILE);
  }

  bool isOpen() const override { return true; }
  bool peek() override {
    char Next = 0;
    return transfer([&] { return SSL_peek(Channel.get(), &Next, 1); }) > 0;
  }
  uint32_t read(uint8_t *Into, uint32_t Most) {
    return transfer([&] { return SSL_read(Channel.get(), Into, int(Most)); });
  }
  void write(const uint8_t *Data, uint32_t Size) {
    if (Size && !transfer([&] { return SSL_write(Channel.get(), Data, int(Size)); }))
      throw TTransportException(TTransportException::END_OF_FILE);
  }
  void close() override {
    if (!Broken)
      SSL_shutdown(Channel.get());
  }

private:
  /// Gives the count of an OpenSSL call, or 0 when the peer has closed.
  uint32_t transfer(function_ref<int()> Call) {
    while (true) {
      ERR_clear_error();
      errno = 0;
      int Count = Call();
      if (Count > 0)
        return Count;
      // A socket with a time-out does not restart a call after the process was stopped.
      if (errno == EINTR)
        continue;
      if (SSL_get_error(Channel.get(), Count) == SSL_ERROR_ZERO_RETURN)
        return 0;
      Broken = true;
      throw TTransportException("the TLS connection failed, or timed out");
    }
  }

  OpenSslOwner<SSL, SSL_free> Channel;
  bool Broken = false;
};

/// The blocks of a PEM file, in their order.
class PemFile {
public:
  explicit PemFile(StringRef Path)
      : Path(Path), Text(readTextFile(Path)), Rest(BIO_new_mem_buf(Text.data(), int(Text.size()))) {
  }

  /// Null after the last.
  OpenSslOwner<X509, X509_free> nextCertificate() {
    ERR_clear_error();
    OpenSslOwner<X509, X509_free> Next(PEM_read_bio_X509(Rest.get(), nullptr, nullptr, nullptr));
    if (!Next && ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE)
      rejectAsOpenSsl("a certificate is damaged");
    return Next;
  }

  OpenSslOwner<EVP_PKEY, EVP_PKEY_free> key() {
    bool IsEncrypted = false;
    auto AskForPassphrase = [](char *, int, int, void *Asked) {
      *static_cast<bool *>(Asked) = true;
      return -1;
    };
    OpenSslOwner<EVP_PKEY, EVP_PKEY_free> Key(
        PEM_read_bio_PrivateKey(Rest.get(), nullptr, AskForPassphrase, &IsEncrypted));
    if (IsEncrypted)
      reject("the key is encrypted",
             "`openssl pkey -in FILE -out NEW` writes it without a passphrase");
    if (!Key && StringRef(Text).contains("PRIVATE KEY-----"))
      reject("the key is damaged, or is not one for TLS");
    if (!Key)
      reject("there is no private key in PEM form", "--tls-key names the key's file");
    return Key;
  }

  [[noreturn]] void reject(StringRef Why, StringRef Advice = "") const {
    Error Failure(ErrorMsg::INVALID_SETTING, {}, fmt::format("{}: {}", Path, Why));
    if (!Advice.empty())
      Failure.note(Advice.str());
    throw Failure;
  }
  [[noreturn]] void rejectAsOpenSsl(StringRef What) const {
    const char *Reason = ERR_reason_error_string(ERR_peek_last_error());
    reject(fmt::format("{}: {}", What, Reason ? Reason : "OpenSSL gives no reason"));
  }

private:
  StringRef Path;
  std::string Text;
  OpenSslOwner<BIO, BIO_free> Rest;
};

} // namespace

TlsIdentity::TlsIdentity(StringRef CertificatePath, StringRef KeyPath)
    : Context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
  if (!Context || !SSL_CTX_set_min_proto_version(Context.get(), TLS1_2_VERSION))
    fail(ErrorMsg::INTERNAL_ERROR, "OpenSSL cannot serve TLS");
  // Thrift's and HTTP's messages say where they end, and many clients just close the socket.
  SSL_CTX_set_options(Context.get(), SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);

  PemFile Certificates(CertificatePath);
  auto Own = Certificates.nextCertificate();
  if (!Own)
    Certificates.reject("there is no certificate in PEM form",
                        "`openssl pkcs12 -in FILE -noenc` converts a PKCS #12 keystore, and "
                        "`openssl x509 -in FILE` a DER file");
  if (!SSL_CTX_use_certificate(Context.get(), Own.get()))
    Certificates.rejectAsOpenSsl("the certificate cannot be used");
  while (auto Signer = Certificates.nextCertificate())
    if (!SSL_CTX_add1_chain_cert(Context.get(), Signer.get()))
      Certificates.rejectAsOpenSsl("a certificate of the chain cannot be used");

  PemFile KeyFile(KeyPath);
  auto Key = KeyFile.key();
  if (!X509_check_private_key(Own.get(), Key.get()))
    KeyFile.reject(
        fmt::format("this is not the key of the first certificate in {}", CertificatePath));
  if (!SSL_CTX_use_PrivateKey(Context.get(), Key.get()))
    KeyFile.rejectAsOpenSsl("the key cannot be used");
}

std::shared_ptr<apache::thrift::transport::TTransport> TlsIdentity::accept(int Descriptor) const {
  return std::make_shared<TlsTransport>(Context.get(), Descriptor);
}

void releaseTlsOfThread() { OPENSSL_thread_stop(); }

} // namespace hivec
