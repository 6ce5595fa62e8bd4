<data>
  <movestyle identifier=":Mainline"><fontstyle>bold</fontstyle></movestyle>
  <movestyle identifier=":Variation"><fontsize>85</fontsize></movestyle>
  <movestyle identifier=":VariationStart"><fontstyle>underline</fontstyle></movestyle>
  <movestyle identifier=":DubiousMove"><foreground>C77C02</foreground></movestyle>
  <movestyle identifier=":InterestingMove"><foreground>3580E4</foreground></movestyle>
  <movestyle identifier=":BadMove">
    <foreground>E03C31</foreground>
    <background>E03C3126</background>
  </movestyle>
  <movestyle identifier=":GoodMove">
    <foreground>2E9E4F</foreground>
    <fontsize>120</fontsize>
    <sign position="before" color="E0A800">★</sign>
  </movestyle>
</data>
