package com.example;

import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.io.LongWritable;

/** UDFs over the Java classes of Hive's other types. */
public final class Plain {
  private Plain() {}

  public static class NextDay extends UDF {
    public java.sql.Date evaluate(java.sql.Date day) {
      return day == null ? null : java.sql.Date.valueOf(day.toLocalDate().plusDays(1));
    }

    public java.sql.Timestamp evaluate(java.sql.Timestamp time) {
      return time == null ? null : java.sql.Timestamp.valueOf(time.toLocalDateTime().plusDays(1));
    }
  }

  public static class Third extends UDF {
    public HiveDecimal evaluate(HiveDecimal value) {
      return value == null ? null : value.divide(HiveDecimal.create(3));
    }
  }

  public static class Clock extends UDF {
    public String evaluate(long seconds) {
      return new java.text.SimpleDateFormat("yyyy-MM-dd HH:mm")
          .format(new java.util.Date(seconds * 1000));
    }
  }

  public static class Letters extends UDF {
    public Map<String, Integer> evaluate(String text) {
      Map<String, Integer> counts = new TreeMap<>();
      for (char letter : String.valueOf(text).toCharArray()) {
        counts.merge(String.valueOf((int) letter), 1, Integer::sum);
      }
      return counts;
    }
  }

  /** Its result is a struct by reflection. */
  public static class Halves extends UDF {
    public static class Pair {
      String left;
      int rest;
    }

    public Pair evaluate(String text) {
      Pair pair = new Pair();
      pair.left = String.valueOf(text).substring(0, String.valueOf(text).length() / 4);
      pair.rest = String.valueOf(text).length() - pair.left.length();
      return pair;
    }
  }

  /**
   * The rank of the days before windows: it needs sorted rows, and does not say that it has state.
   */
  public static class Rank extends UDF {
    private String last;
    private int count;

    public int evaluate(String key) {
      count = String.valueOf(key).equals(last) ? count + 1 : 1;
      last = String.valueOf(key);
      return count;
    }
  }

  @UDFType(deterministic = false, stateful = true)
  public static class Sequence extends UDF {
    private final LongWritable count = new LongWritable();

    public LongWritable evaluate() {
      count.set(count.get() + 1);
      return count;
    }
  }

  /** Reads a file that is in its task's directory. */
  public static class FirstLine extends UDF {
    public String evaluate(String name) throws java.io.IOException {
      try (java.io.BufferedReader lines =
               new java.io.BufferedReader(new java.io.FileReader("./" + name))) {
        return lines.readLine();
      }
    }
  }

  /** For reflect(). */
  public static String greet(String name, int times) {
    return "hello " + name + " x" + times;
  }
}
