package bench;

import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.UDF;

/** The UDF of the measure `java`: what follows the @ of an address, in lower case. */
public class Domain extends UDF {
  public String evaluate(String address) {
    return address == null ? null
                           : address.substring(address.indexOf('@') + 1).toLowerCase(Locale.ROOT);
  }
}
