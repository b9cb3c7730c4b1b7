package hivec.bridge;

import java.lang.reflect.Method;
import java.time.ZoneId;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Dates and timestamps. Hive 2 holds them in java.sql's classes, as instants in the default zone.
 * Hive 3 has classes of its own for wall times, which are reached by reflection so that this
 * compiles against either.
 */
final class Times {
  private static final int NANOS_PER_SECOND = 1_000_000_000;

  static final boolean ARE_WALL_TIMES =
      !TypeInfoFactory.timestampTypeInfo.getPrimitiveJavaClass().getName().startsWith("java.sql.");

  private Times() {}

  static void write(long seconds, int nanos, Output out) {
    out.integer(seconds + Math.floorDiv(nanos, NANOS_PER_SECOND))
        .count(Math.floorMod(nanos, NANOS_PER_SECOND));
  }

  static ValueReader reader(PrimitiveTypeInfo type) {
    boolean isDate = type.equals(TypeInfoFactory.dateTypeInfo);
    if (!ARE_WALL_TIMES) {
      return isDate ? in -> new DateWritable((int) in.integer()) : in -> {
        java.sql.Timestamp time = new java.sql.Timestamp(in.integer() * 1000);
        time.setNanos(in.count());
        return new TimestampWritable(time);
      };
    }
    PrimitiveObjectInspector ofJava =
        PrimitiveObjectInspectorFactory.getPrimitiveJavaObjectInspector(type);
    ValueReader plain = readerOfHive3(type);
    return in -> ofJava.getPrimitiveWritableObject(plain.readPresent(in));
  }

  /** It takes the Java object, not the writable. */
  static ValueWriter writer(PrimitiveTypeInfo type) {
    if (ARE_WALL_TIMES) {
      return writerOfHive3(type);
    }
    if (type.equals(TypeInfoFactory.dateTypeInfo)) {
      return (day, out) -> out.integer(DateWritable.dateToDays((java.sql.Date) day));
    }
    return (value, out) -> {
      java.sql.Timestamp time = (java.sql.Timestamp) value;
      write(Math.floorDiv(time.getTime(), 1000L), time.getNanos(), out);
    };
  }

  private static ValueReader readerOfHive3(PrimitiveTypeInfo type) {
    if (type.equals(TypeInfoFactory.dateTypeInfo)) {
      Method ofDay = method(type, "ofEpochDay", int.class);
      return in -> invoke(ofDay, null, (int) in.integer());
    }
    if (type.equals(TypeInfoFactory.timestampTypeInfo)) {
      Method ofSecond = method(type, "ofEpochSecond", long.class, int.class);
      return in -> invoke(ofSecond, null, in.integer(), in.count());
    }
    Method set = method(type, "set", long.class, int.class, ZoneId.class);
    return in -> {
      Object instant = ReflectionUtils.newInstance(type.getPrimitiveJavaClass(), null);
      invoke(set, instant, in.integer(), in.count(), ZoneId.systemDefault());
      return instant;
    };
  }

  private static ValueWriter writerOfHive3(PrimitiveTypeInfo type) {
    if (type.equals(TypeInfoFactory.dateTypeInfo)) {
      Method toDay = method(type, "toEpochDay");
      return (day, out) -> out.integer((Integer) invoke(toDay, day));
    }
    Method seconds = method(
        type, type.equals(TypeInfoFactory.timestampTypeInfo) ? "toEpochSecond" : "getEpochSecond");
    Method nanos = method(type, "getNanos");
    return (time, out) -> write((Long) invoke(seconds, time), (Integer) invoke(nanos, time), out);
  }

  private static Method method(PrimitiveTypeInfo type, String name, Class<?>... parameters) {
    try {
      return type.getPrimitiveJavaClass().getMethod(name, parameters);
    } catch (NoSuchMethodException missing) {
      throw new Failure.Refusal(Failure.Kind.NOT_IMPLEMENTED,
          "uses the type " + type + ", which is not implemented for this Hive's classes");
    }
  }

  private static Object invoke(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalArgumentException(failure);
    }
  }
}
