package hivec.bridge;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalDayTimeWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalYearMonthWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;

/** Makes the object that a standard inspector of writables expects. Each is a new one. */
interface ValueReader {
  Object readPresent(Input in);

  default Object read(Input in) {
    return in.flag() ? readPresent(in) : null;
  }

  static ValueReader of(TypeInfo type) {
    switch (type.getCategory()) {
      case LIST:
        return ofList(of(((ListTypeInfo) type).getListElementTypeInfo()));
      case MAP:
        return ofMap(of(((MapTypeInfo) type).getMapKeyTypeInfo()),
            of(((MapTypeInfo) type).getMapValueTypeInfo()));
      case STRUCT:
        ValueReader[] fields = ofEach(((StructTypeInfo) type).getAllStructFieldTypeInfos());
        return in -> new ArrayList<>(Arrays.asList(readEach(fields, in)));
      case UNION:
        ValueReader[] alternatives = ofEach(((UnionTypeInfo) type).getAllUnionObjectTypeInfos());
        return in -> {
          int tag = in.count();
          return new StandardUnionObjectInspector.StandardUnion(
              (byte) tag, alternatives[tag].read(in));
        };
      default:
        return ofPrimitive((PrimitiveTypeInfo) type);
    }
  }

  static ValueReader[] ofEach(List<TypeInfo> types) {
    return types.stream().map(ValueReader::of).toArray(ValueReader[] ::new);
  }

  static Object[] readEach(ValueReader[] readers, Input in) {
    Object[] values = new Object[readers.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = readers[i].read(in);
    }
    return values;
  }

  static ValueReader ofList(ValueReader element) {
    return in -> {
      int size = in.count();
      List<Object> list = new ArrayList<>(size);
      while (list.size() < size) {
        list.add(element.read(in));
      }
      return list;
    };
  }

  static ValueReader ofMap(ValueReader key, ValueReader value) {
    return in -> {
      Map<Object, Object> map = new LinkedHashMap<>();
      for (int left = in.count(); left > 0; left--) {
        map.put(key.read(in), value.read(in));
      }
      return map;
    };
  }

  static ValueReader ofPrimitive(PrimitiveTypeInfo type) {
    switch (type.getPrimitiveCategory()) {
      case VOID:
        return in -> null;
      case BOOLEAN:
        return in -> new BooleanWritable(in.flag());
      case BYTE:
        return in -> new ByteWritable((byte) in.integer());
      case SHORT:
        return in -> new ShortWritable((short) in.integer());
      case INT:
        return in -> new IntWritable((int) in.integer());
      case LONG:
        return in -> new LongWritable(in.integer());
      case FLOAT:
        return in -> new FloatWritable((float) in.real());
      case DOUBLE:
        return in -> new DoubleWritable(in.real());
      case DECIMAL:
        return in -> readDecimal(in, ((DecimalTypeInfo) type).scale());
      case STRING:
        return Input::writableText;
      case VARCHAR:
        return in -> new HiveVarcharWritable(new HiveVarchar(in.text(), -1));
      case CHAR:
        return in
            -> new HiveCharWritable(new HiveChar(in.text(), ((BaseCharTypeInfo) type).getLength()));
      case BINARY:
        return in -> new BytesWritable(in.bytes());
      case INTERVAL_YEAR_MONTH:
        return in
            -> new HiveIntervalYearMonthWritable(new HiveIntervalYearMonth((int) in.integer()));
      case INTERVAL_DAY_TIME:
        return in
            -> new HiveIntervalDayTimeWritable(new HiveIntervalDayTime(in.integer(), in.count()));
      default:
        return Times.reader(type);
    }
  }

  static HiveDecimalWritable readDecimal(Input in, int scale) {
    long low = in.integer();
    long high = in.integer();
    BigDecimal value = high == low >> 63
        ? BigDecimal.valueOf(low, scale)
        : new BigDecimal(
              new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array()), scale);
    return new HiveDecimalWritable(HiveDecimal.create(value));
  }
}
