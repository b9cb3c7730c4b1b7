package hivec.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Hive's types, as they cross. Wire.h has the format. */
final class Types {
  private Types() {}

  static TypeInfo[] of(ObjectInspector[] inspectors) {
    TypeInfo[] types = new TypeInfo[inspectors.length];
    for (int i = 0; i < types.length; i++) {
      types[i] = TypeInfoUtils.getTypeInfoFromObjectInspector(inspectors[i]);
    }
    return types;
  }

  static TypeInfo read(Input in) {
    String name = in.text();
    if (!Arrays.asList("array", "map", "struct", "uniontype").contains(name)) {
      if (name.startsWith("timestamp with") && !Times.ARE_WALL_TIMES) {
        throw new Failure.Refusal(Failure.Kind.OLD_JAVA,
            "gets a " + name
                + ", which needs the classes of Hive 3 or later: set HIVE_HOME to one");
      }
      return TypeInfoFactory.getPrimitiveTypeInfo(name);
    }
    List<String> names = new ArrayList<>();
    List<TypeInfo> parts = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      names.add(in.text());
      parts.add(read(in));
    }
    switch (name) {
      case "array":
        return TypeInfoFactory.getListTypeInfo(parts.get(0));
      case "map":
        return TypeInfoFactory.getMapTypeInfo(parts.get(0), parts.get(1));
      case "struct":
        return TypeInfoFactory.getStructTypeInfo(names, parts);
      default:
        return TypeInfoFactory.getUnionTypeInfo(parts);
    }
  }

  static void requireInspector(ObjectInspector given) {
    if (given == null) {
      throw new Failure.Refusal(Failure.Kind.THREW, "gave null for an ObjectInspector");
    }
  }

  /** Writes the type of what a class says it gives. */
  static void write(ObjectInspector inspector, Output out) {
    requireInspector(inspector);
    switch (inspector.getCategory()) {
      case LIST:
        writeParts("array", out, ((ListObjectInspector) inspector).getListElementObjectInspector());
        break;
      case MAP:
        MapObjectInspector map = (MapObjectInspector) inspector;
        writeParts("map", out, map.getMapKeyObjectInspector(), map.getMapValueObjectInspector());
        break;
      case UNION:
        writeParts("uniontype", out,
            ((UnionObjectInspector) inspector)
                .getObjectInspectors()
                .toArray(new ObjectInspector[0]));
        break;
      case STRUCT:
        List<? extends StructField> fields =
            ((StructObjectInspector) inspector).getAllStructFieldRefs();
        out.text("struct").count(fields.size());
        for (StructField field : fields) {
          write(field.getFieldObjectInspector(), out.text(field.getFieldName()));
        }
        break;
      default:
        String name = inspector.getTypeName();
        out.text(name.startsWith("timestamp with") ? "timestamp with local time zone" : name);
    }
  }

  private static void writeParts(String keyword, Output out, ObjectInspector... parts) {
    out.text(keyword).count(parts.length);
    for (ObjectInspector part : parts) {
      write(part, out.text(""));
    }
  }

  /** The inspector of an operator's row, whose columns Hive calls _col0 and so on. */
  static StructObjectInspector rowOf(ObjectInspector[] columns) {
    List<String> names = new ArrayList<>();
    while (names.size() < columns.length) {
      names.add("_col" + names.size());
    }
    return ObjectInspectorFactory.getStandardStructObjectInspector(names, Arrays.asList(columns));
  }
}
