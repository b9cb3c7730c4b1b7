package com.example.udf;

import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

@Description(name = "price_band", value = "_FUNC_(amount) - the band of ten that holds an amount")
public class PriceBand extends UDF {
  public String evaluate(HiveDecimal amount) {
    if (amount == null) {
      return null;
    }
    long low = Math.floorDiv(amount.setScale(0, HiveDecimal.ROUND_FLOOR).longValue(), 10L) * 10;
    return low + " to " + (low + 10);
  }
}
