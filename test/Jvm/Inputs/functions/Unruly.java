package com.example;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;

/** Classes that go wrong. */
public final class Unruly {
  private Unruly() {}

  public static class Parse extends UDF {
    public int evaluate(Text text, int radix) {
      String digits = text.toString();
      text.set("changed");
      return parse(digits, radix);
    }

    private int parse(String digits, int radix) {
      try {
        return Integer.parseInt(digits, radix);
      } catch (NumberFormatException cause) {
        throw new IllegalStateException("no number", cause);
      }
    }
  }

  /** Its helper is in another JAR. */
  public static class Needy extends UDF {
    public String evaluate(String text) {
      return com.example.helper.Helper.wrap(text);
    }
  }

  public static class Unready extends UDF {
    static final int LIMIT = Integer.parseInt("many");

    public int evaluate(String text) {
      return LIMIT;
    }
  }

  /** Prints when it is loaded and when it runs, and tries to read the standard input. */
  public static class Noisy extends UDF {
    static {
      System.out.println("noise: loaded");
    }

    public int evaluate(int number) throws IOException {
      System.out.println("noise: " + number);
      return number + System.in.read();
    }
  }

  @UDFType(deterministic = false)
  public static class Misbehave extends UDF {
    private volatile boolean goesOn = true;

    public String evaluate(String how) throws InterruptedException {
      System.err.println("started to " + how);
      switch (how) {
        case "sleep":
          Thread.sleep(1_000_000);
          break;
        case "spin":
          while (goesOn) {
            Thread.interrupted();
          }
          break;
        case "recurse":
          return String.valueOf(depth(0));
        case "exit":
          System.exit(0);
          break;
        default:
          return String.valueOf(new long[Integer.MAX_VALUE - 8].length);
      }
      return how;
    }

    private long depth(long soFar) {
      return goesOn ? 1 + depth(soFar + 1) : soFar;
    }
  }

  /** Gives a String where it promised an IntWritable. */
  public static class Liar extends Generic.Named {
    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      return PrimitiveObjectInspectorFactory.writableIntObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) {
      return "seven";
    }
  }
}
