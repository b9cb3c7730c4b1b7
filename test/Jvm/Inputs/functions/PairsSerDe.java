package com.example;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/**
 * Records such as "id=1;name=ann". The property "pairs.types" dictates the columns, and
 * "pairs.writable" chooses "text", "bytes" or a "map" of Hadoop's. A record that starts with # is a
 * null row.
 */
public class PairsSerDe extends AbstractSerDe {
  private StructObjectInspector inspector;
  private String separator;
  private String writable;

  @Override
  public void initialize(Configuration configuration, Properties table) throws SerDeException {
    separator = table.getProperty("pairs.separator", ";");
    writable = table.getProperty("pairs.writable", "text");
    if (separator.equals("=")) {
      throw new SerDeException("= cannot separate pairs");
    }
    String dictated = table.getProperty("pairs.types");
    TypeInfo row = dictated != null
        ? TypeInfoUtils.getTypeInfoFromTypeString(dictated)
        : TypeInfoFactory.getStructTypeInfo(Arrays.asList(table.getProperty("columns").split(",")),
              TypeInfoUtils.getTypeInfosFromTypeString(table.getProperty("columns.types")));
    inspector =
        (StructObjectInspector) TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(row);
  }

  @Override
  public ObjectInspector getObjectInspector() {
    return inspector;
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return writable.equals("map")  ? MapWritable.class
        : writable.equals("bytes") ? BytesWritable.class
                                   : Text.class;
  }

  @Override
  public Object deserialize(Writable record) throws SerDeException {
    String line = record instanceof MapWritable
        ? ((MapWritable) record).get(new Text("line")).toString()
        : record instanceof BytesWritable
        ? new String(((BytesWritable) record).copyBytes(), StandardCharsets.UTF_8)
        : record.toString();
    if (line.startsWith("#")) {
      return null;
    }
    Map<String, String> pairs = new HashMap<>();
    for (String pair : line.split(java.util.regex.Pattern.quote(separator))) {
      if (!pair.contains("=")) {
        throw new SerDeException("no pair: " + pair);
      }
      pairs.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }
    List<Object> row = new ArrayList<>();
    for (StructField field : inspector.getAllStructFieldRefs()) {
      row.add(convert(pairs.get(field.getFieldName()), field.getFieldObjectInspector()));
    }
    return row;
  }

  private static Object convert(String text, ObjectInspector to) {
    if (text != null && to instanceof ListObjectInspector) {
      return Arrays.asList(text.split("\\+"));
    }
    return text == null
        ? null
        : ObjectInspectorConverters
              .getConverter(PrimitiveObjectInspectorFactory.javaStringObjectInspector, to)
              .convert(text);
  }

  @Override
  public Writable serialize(Object row, ObjectInspector given) throws SerDeException {
    List<? extends StructField> fields = ((StructObjectInspector) given).getAllStructFieldRefs();
    List<String> pairs = new ArrayList<>(Collections.singleton("v=1"));
    for (int i = 0; i < fields.size(); i++) {
      Object value = ObjectInspectorUtils.copyToStandardJavaObject(
          ((StructObjectInspector) given).getStructFieldData(row, fields.get(i)),
          fields.get(i).getFieldObjectInspector());
      String text = value instanceof List
          ? value.toString().replace(", ", "+").replaceAll("[\\[\\]]", "")
          : String.valueOf(value);
      if (text.contains(separator)) {
        throw new SerDeException("a value holds the separator");
      }
      if (value != null) {
        pairs.add(inspector.getAllStructFieldRefs().get(i).getFieldName() + "=" + text);
      }
    }
    Text line = new Text(String.join(separator, pairs));
    MapWritable map = new MapWritable();
    map.put(new Text("line"), line);
    return writable.equals("map")  ? map
        : writable.equals("bytes") ? new BytesWritable(line.copyBytes())
                                   : line;
  }

  @Override
  public SerDeStats getSerDeStats() {
    return null;
  }
}
