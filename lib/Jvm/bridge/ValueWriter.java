package hivec.bridge;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ByteObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ShortObjectInspector;
import org.apache.hadoop.io.BinaryComparable;

/** Writes an object of a user's class, which is looked at only through that class's inspector. */
interface ValueWriter {
  /** An inspector may still find that the object stands for NULL. */
  void writeObject(Object value, Output out);

  default void write(Object value, Output out) {
    if (value == null) {
      out.flag(false);
    } else {
      writeObject(value, out);
    }
  }

  static ValueWriter of(ObjectInspector inspector) {
    switch (inspector.getCategory()) {
      case LIST:
        return ofList((ListObjectInspector) inspector);
      case MAP:
        return ofMap((MapObjectInspector) inspector);
      case STRUCT:
        StructWriter fields = new StructWriter((StructObjectInspector) inspector);
        return (value, out) -> fields.writeAll(value, out.flag(true));
      case UNION:
        UnionObjectInspector union = (UnionObjectInspector) inspector;
        ValueWriter[] alternatives =
            union.getObjectInspectors().stream().map(ValueWriter::of).toArray(ValueWriter[] ::new);
        return (value, out)
                   -> alternatives[union.getTag(value)].write(
                       union.getField(value), out.flag(true).count(union.getTag(value)));
      default:
        return ofPrimitive((PrimitiveObjectInspector) inspector);
    }
  }

  static ValueWriter ofList(ListObjectInspector inspector) {
    ValueWriter element = of(inspector.getListElementObjectInspector());
    return unlessNull(inspector::getList, (list, out) -> {
      out.count(((List<?>) list).size());
      for (Object each : (List<?>) list) {
        element.write(each, out);
      }
    });
  }

  static ValueWriter ofMap(MapObjectInspector inspector) {
    ValueWriter key = of(inspector.getMapKeyObjectInspector());
    ValueWriter value = of(inspector.getMapValueObjectInspector());
    return unlessNull(inspector::getMap, (map, out) -> {
      List<Map.Entry<?, ?>> entries = new ArrayList<>(((Map<?, ?>) map).entrySet());
      out.count(entries.size());
      for (Map.Entry<?, ?> entry : entries) {
        key.write(entry.getKey(), out);
        value.write(entry.getValue(), out);
      }
    });
  }

  static ValueWriter unlessNull(Function<Object, Object> inspect, ValueWriter content) {
    return (value, out) -> {
      Object inspected = inspect.apply(value);
      out.flag(inspected != null);
      if (inspected != null) {
        content.writeObject(inspected, out);
      }
    };
  }

  static ValueWriter ofPrimitive(PrimitiveObjectInspector inspector) {
    Function<Object, Object> asJava = inspector::getPrimitiveJavaObject;
    switch (inspector.getPrimitiveCategory()) {
      case VOID:
        return (value, out) -> out.flag(false);
      case BOOLEAN:
        return (value, out) -> out.flag(true).flag(((BooleanObjectInspector) inspector).get(value));
      case BYTE:
        return (value, out) -> out.flag(true).integer(((ByteObjectInspector) inspector).get(value));
      case SHORT:
        return (value,
                   out) -> out.flag(true).integer(((ShortObjectInspector) inspector).get(value));
      case INT:
        return (value, out) -> out.flag(true).integer(((IntObjectInspector) inspector).get(value));
      case LONG:
        return (value, out) -> out.flag(true).integer(((LongObjectInspector) inspector).get(value));
      case FLOAT:
        return (value, out) -> out.flag(true).real(((FloatObjectInspector) inspector).get(value));
      case DOUBLE:
        return (value, out) -> out.flag(true).real(((DoubleObjectInspector) inspector).get(value));
      case DECIMAL:
        return (value,
                   out) -> writeDecimal((HiveDecimal) asJava.apply(value), inspector.scale(), out);
      case STRING:
        return inspector.preferWritable()
            ? ofBytes(inspector)
            : unlessNull(asJava, (text, out) -> out.text((String) text));
      case BINARY:
        return ofBytes(inspector);
      case VARCHAR:
      case CHAR:
        return unlessNull(asJava, (text, out) -> out.text(text.toString()));
      case INTERVAL_YEAR_MONTH:
        return unlessNull(asJava,
            (months, out) -> out.integer(((HiveIntervalYearMonth) months).getTotalMonths()));
      case INTERVAL_DAY_TIME:
        return unlessNull(asJava,
            (time, out)
                -> Times.write(((HiveIntervalDayTime) time).getTotalSeconds(),
                    ((HiveIntervalDayTime) time).getNanos(), out));
      default:
        return unlessNull(asJava, Times.writer(inspector.getTypeInfo()));
    }
  }

  static ValueWriter ofBytes(PrimitiveObjectInspector inspector) {
    return unlessNull(inspector::getPrimitiveWritableObject,
        (bytes, out)
            -> out.bytes(
                ((BinaryComparable) bytes).getBytes(), ((BinaryComparable) bytes).getLength()));
  }

  static void writeDecimal(HiveDecimal value, int scale, Output out) {
    BigInteger unscaled = value == null
        ? null
        : value.bigDecimalValue().setScale(scale, RoundingMode.HALF_UP).unscaledValue();
    if (unscaled == null || unscaled.bitLength() > 127) {
      out.flag(false);
    } else {
      out.flag(true).integer(unscaled.longValue()).integer(unscaled.shiftRight(64).longValue());
    }
  }
}
