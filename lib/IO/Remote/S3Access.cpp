#include "IO/Remote/S3Access.h"

#include "Basic/Environment.h"
#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/Modules.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hivec {
namespace {

/// Names are given without their "fs.s3a.".
class BucketSettings {
public:
  BucketSettings(const Settings &Conf, StringRef Bucket) : Conf(Conf), Bucket(Bucket) {}

  std::string text(StringRef Name) const {
    StringRef Own = whole(fmt::format("fs.s3a.bucket.{}.{}", Bucket, Name));
    return (Own.empty() ? whole("fs.s3a." + Name.str()) : Own).str();
  }

  StringRef whole(StringRef FullName) const { return Conf.find(FullName).value_or("").trim(); }

  bool flag(StringRef Name, bool Default) const {
    std::string Value = StringRef(text(Name)).lower();
    if (!Value.empty() && Value != "true" && Value != "false")
      refuse(Name, "true or false");
    return Value.empty() ? Default : Value == "true";
  }

  int64_t count(StringRef Name, int64_t Default) const {
    uint16_t Value = 0;
    if (text(Name).empty())
      return Default;
    if (!llvm::to_integer(text(Name), Value, 10))
      refuse(Name, "a count");
    return Value;
  }

  int64_t millis(StringRef Name, int64_t Default) const {
    std::string Value = text(Name);
    if (Value.empty())
      return Default;
    StringRef Unit = Value;
    uint32_t Count = 0;
    int64_t Factor = Unit.consumeInteger(10, Count) ? 0
                                                    : llvm::StringSwitch<int64_t>(Unit)
                                                          .Cases({"", "ms"}, 1)
                                                          .Case("s", 1000)
                                                          .Case("m", 60'000)
                                                          .Default(0);
    if (Factor == 0)
      refuse(Name, "a time such as 500ms or 30s");
    return Count * Factor;
  }

private:
  [[noreturn]] void refuse(StringRef Name, StringRef Expected) const {
    fail(ErrorMsg::INVALID_SETTING, "fs.s3a.{} takes {}, not '{}'", Name, Expected, text(Name));
  }

  const Settings &Conf;
  StringRef Bucket;
};

void readEndpoint(const BucketSettings &Given, S3Access &Access) {
  std::string Url = Given.text("endpoint");
  Access.HasPathStyle = Given.flag("path.style.access", /*Default=*/false);
  for (StringRef Variable : {"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"})
    if (Url.empty() && !(Url = environmentValue(Variable)).empty())
      Access.HasPathStyle = Given.flag("path.style.access", /*Default=*/true);
  StringRef Host = Url;
  Access.IsSecure = Host.consume_front_insensitive("https://") ||
                    (!Host.consume_front_insensitive("http://") &&
                     Given.flag("connection.ssl.enabled", /*Default=*/true));
  // To Hadoop, the central endpoint means that of the bucket's own region.
  Access.Endpoint = Host.rtrim('/') == "s3.amazonaws.com" ? "" : Host.rtrim('/');
  Access.Region = Given.text("endpoint.region");
  if (StringRef Region = Access.Endpoint;
      Access.Region.empty() && Region.consume_back(".amazonaws.com") &&
      (Region.consume_front("s3.") || Region.consume_front("s3-")))
    Access.Region = Region.substr(Region.rfind('.') + 1);
}

/// AWS's library stands in for the providers that read its variables, its files and the machine.
void readProviders(const BucketSettings &Given, S3Access &Access) {
  static constexpr StringRef Covered[] = {
      "Simple",  "Temporary", "Environment", "Profile",     "Instance",
      "Default", "Container", "WebIdentity", "AssumedRole", "SystemPropert"};
  std::string Providers = Given.text("aws.credentials.provider");
  for (StringRef Each : llvm::split(Providers, ',')) {
    StringRef Class = Each.trim().substr(Each.trim().rfind('.') + 1);
    if (Class.starts_with("Anonymous"))
      Access.IsAnonymous = Access.AccessKey.empty();
    else if (!Class.empty() &&
             llvm::none_of(Covered, [&](StringRef Kind) { return Class.contains(Kind); }))
      notImplemented(fmt::format("the credentials provider {}", Each.trim()));
    if (Class.contains("AssumedRole"))
      Access.Role = Given.text("assumed.role.arn");
  }
}

void readKeys(const BucketSettings &Given, S3Access &Access) {
  Access.AccessKey = Given.text("access.key");
  Access.SecretKey = Given.text("secret.key");
  Access.SessionToken = Given.text("session.token");
  for (StringRef Scheme : {"s3n", "s3"})
    if (Access.AccessKey.empty() && Access.SecretKey.empty()) {
      Access.AccessKey = Given.whole(fmt::format("fs.{}.awsAccessKeyId", Scheme));
      Access.SecretKey = Given.whole(fmt::format("fs.{}.awsSecretAccessKey", Scheme));
    }
  if (Access.AccessKey.empty() != Access.SecretKey.empty())
    fail(ErrorMsg::INVALID_SETTING, "fs.s3a.access.key and fs.s3a.secret.key go together");
  if (Access.AccessKey.empty() && !Given.text("security.credential.provider.path").empty())
    notImplemented("reading S3's keys from a Hadoop credential store");
  readProviders(Given, Access);
  if (!Access.Role.empty() && !Access.AccessKey.empty())
    notImplemented("assuming a role with fs.s3a.access.key, rather than AWS's own variables,");
}

} // namespace

S3Access S3Access::of(const Settings &Conf, StringRef Bucket) {
  BucketSettings Given(Conf, Bucket);
  S3Access Access{.Bucket = Bucket.str(),
                  .ProxyHost = Given.text("proxy.host"),
                  .ProxyUser = Given.text("proxy.username"),
                  .ProxyPassword = Given.text("proxy.password"),
                  .Certificates = environmentValue("AWS_CA_BUNDLE"),
                  .ProxyPort = Given.count("proxy.port", 80),
                  .Retries = Given.count("retry.limit", 7),
                  .RetryMillis = Given.millis("retry.interval", 100),
                  .ConnectMillis = Given.millis("connection.establish.timeout", 5'000),
                  .RequestMillis = Given.millis("connection.timeout", 60'000)};
  readEndpoint(Given, Access);
  readKeys(Given, Access);
  for (StringRef Name : {"encryption.algorithm", "server-side-encryption-algorithm"})
    if (std::string Kind = Given.text(Name); Kind.starts_with("CSE") || Kind == "SSE-C")
      notImplemented(fmt::format("fs.s3a.{}={}", Name, Kind));
  for (StringRef Name : {"encryption.algorithm", "server-side-encryption-algorithm", "acl.default",
                         "create.storage.class"})
    if (!Given.text(Name).empty())
      Access.UnbuiltForWriting = "fs.s3a." + Name.str();
  return Access;
}

std::unique_ptr<FileSystem> connectToS3(const S3Access &Access, const Progress &Status) {
  static auto *const Connect =
      reinterpret_cast<decltype(hivecConnectToS3) *>(findInModule("S3", "hivecConnectToS3"));
  return std::unique_ptr<FileSystem>(Connect(Access, Status));
}

} // namespace hivec
