package com.example;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;

/** Gives a row for each word. With a second argument, it gives their number when it is closed. */
public class Words extends GenericUDTF {
  private transient PrimitiveObjectInspector text;
  private boolean givesTotal;
  private int total;

  @Override
  public StructObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments[0].getCategory() != ObjectInspector.Category.PRIMITIVE) {
      throw new UDFArgumentException("it splits text");
    }
    text = (PrimitiveObjectInspector) arguments[0];
    givesTotal = arguments.length > 1;
    return ObjectInspectorFactory.getStandardStructObjectInspector(Arrays.asList("place", "word"),
        Arrays.asList(PrimitiveObjectInspectorFactory.javaIntObjectInspector,
            PrimitiveObjectInspectorFactory.javaStringObjectInspector));
  }

  @Override
  public void process(Object[] arguments) throws HiveException {
    String line = PrimitiveObjectInspectorUtils.getString(arguments[0], text);
    Object[] row = new Object[2];
    int place = 0;
    for (String word : line == null || line.isEmpty() ? new String[0] : line.split(" ")) {
      row[0] = place++;
      row[1] = word;
      forward(row);
      total++;
    }
  }

  @Override
  public void close() throws HiveException {
    if (givesTotal) {
      forward(Arrays.asList(total, "total"));
    }
  }
}
