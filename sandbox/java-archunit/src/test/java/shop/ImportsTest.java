package shop;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** ArchUnit reads class files, where javac has already inlined constants. This reads sources. */
class ImportsTest {
  @Test
  void naïve_scan_finds_no_infrastructure_import() throws IOException {
    List<String> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java/shop/domain"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        for (String line : Files.readAllLines(file)) {
          if (line.matches("import (static )?shop\\.infrastructure\\..*")) {
            found.add(file + ": " + line);
          }
        }
      }
    }
    assertTrue(found.isEmpty(), "The domain imports infrastructure:\n" + String.join("\n", found));
  }
}
