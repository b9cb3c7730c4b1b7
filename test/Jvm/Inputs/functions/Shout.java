package com.example;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.io.Text;

/** A UDF with overloads, Java's and Hadoop's classes, lists, and any number of arguments. */
@Description(
    name = "shout", value = "_FUNC_(text) - says it louder", extended = "SELECT _FUNC_('hi')\nHI!")
public class Shout extends UDF {
  public String evaluate(String text) {
    return text == null ? null : text.toUpperCase(Locale.ROOT) + "!";
  }

  public Text evaluate(Text text, int times) {
    return text == null ? null
                        : new Text(String.join("", Collections.nCopies(times, text.toString())));
  }

  public long evaluate(long number) {
    return number * 1000;
  }

  public List<String> evaluate(List<String> texts) {
    List<String> louder = new ArrayList<>();
    for (String text : texts == null ? louder : texts) {
      louder.add(evaluate(text));
    }
    return louder;
  }

  public Double evaluate(boolean negates, Double... terms) {
    return Arrays.stream(terms).reduce(0.0, Double::sum) * (negates ? -1 : 1);
  }
}
