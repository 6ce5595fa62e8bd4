import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;

/** For each XML file that is named, writes the text of its root to FILE.txt in UTF-8. */
public class RootText {
    public static void main(String[] files) throws Exception {
        var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        for (String file : files) {
            String text = parser.parse(new File(file)).getDocumentElement().getTextContent();
            Files.writeString(Path.of(file + ".txt"), text);
        }
    }
}
