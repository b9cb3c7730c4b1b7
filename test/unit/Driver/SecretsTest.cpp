#include "Driver/Secrets.h"

#include <gtest/gtest.h>

using hivec::redactSecrets;

TEST(Secrets, RedactsSecrets) {
  EXPECT_EQ(redactSecrets("SET db.Password = a b;c"), "SET db.Password =***");
  EXPECT_EQ(redactSecrets("set fs.s3a.encryption.key=k"), "set fs.s3a.encryption.key=***");
  EXPECT_EQ(redactSecrets(R"(x ('api_key'='it\'s', 'n'="1"))"), R"(x ('api_key'=***, 'n'="1"))");
  EXPECT_EQ(redactSecrets("'jdbc:x://h/d?user=u&password=pw&a=1'"),
            "'jdbc:x://h/d?user=u&password=***&a=1'");
  EXPECT_EQ(redactSecrets("location 's3a://id:key@bucket/x'"), "location 's3a://id:***@bucket/x'");
  EXPECT_EQ(redactSecrets("!conn jdbc:hive2://h/d;password=a*b&c;ssl=true me pw\nselect 1"),
            "!conn jdbc:hive2://h/d;password=***;ssl=true ***\nselect 1");
  EXPECT_EQ(redactSecrets("!open jdbc:hive2://h me pw"), "!open jdbc:hive2://h ***");
}

TEST(Secrets, LeavesOtherTextAlone) {
  for (const char *Text :
       {"set hive.exec.parallel=true", "select key = 'a' from t", "'hdfs://nn:8020/x'",
        "select 1 from t where !open and !confirmed and a = b"})
    EXPECT_EQ(redactSecrets(Text), Text);
}
