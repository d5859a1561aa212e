<?xml version="1.0" encoding="utf-8"?>
<Character xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <Description>
    <CharName>Séla Voss</CharName>
    <PlayerName>Somebody</PlayerName>
    <Age>31</Age>
    <OtherFeatures>A burnt sleeve.</OtherFeatures>
  </Description>
  <Characteristics>
    <CharCharacteristic><Key>BR</Key><Name>Stärke</Name><Rank><SpeciesRanks>1</SpeciesRanks><PurchasedRanks>2</PurchasedRanks><ForChars>true</ForChars></Rank></CharCharacteristic>
    <CharCharacteristic><Key>AG</Key><Rank><SpeciesRanks>2</SpeciesRanks><CyberRanks>2</CyberRanks><InjuryRanks>1</InjuryRanks></Rank></CharCharacteristic>
    <CharCharacteristic><Key>INT</Key><Rank><SpeciesRanks>2</SpeciesRanks></Rank></CharCharacteristic>
    <CharCharacteristic><Key>CUN</Key><Rank><SpeciesRanks>2</SpeciesRanks><TalentRanks>0</TalentRanks></Rank></CharCharacteristic>
    <CharCharacteristic><Key>WIL</Key><Rank><SpeciesRanks>2</SpeciesRanks><PurchasedRanks>4</PurchasedRanks><TalentRanks>1</TalentRanks></Rank></CharCharacteristic>
    <CharCharacteristic><Key>PR</Key><Rank><SpeciesRanks>3</SpeciesRanks></Rank></CharCharacteristic>
  </Characteristics>
  <Motivations>
    <CharMotivation><Name>Ambition</Name><SpecMotiveKey>AMBFRIEND</SpecMotiveKey></CharMotivation>
  </Motivations>
  <Specializations>
    <CharSpecialization>
      <Key>SORESU</Key>
      <Name>Soresu Defender</Name>
      <Talents>
        <CharTalent><Key>PARRY</Key><Purchased>true</Purchased></CharTalent>
        <CharTalent><Key>PARRY</Key><Purchased>true</Purchased></CharTalent>
        <CharTalent><Key>GRIT</Key><Purchased>false</Purchased></CharTalent>
        <CharTalent><Key>TOUGH</Key></CharTalent>
        <CharTalent><Key>REFLECTIMP</Key><Purchased>true</Purchased></CharTalent>
        <CharTalent><Key>DEDI</Key><Purchased>true</Purchased><BonusChars><BonusChar><CharKey>WIL</CharKey></BonusChar></BonusChars></CharTalent>
        <CharTalent><Key>MOONWALK</Key><Purchased>true</Purchased></CharTalent>
      </Talents>
    </CharSpecialization>
  </Specializations>
  <ForcePowers>
    <CharForcePower>
      <Key>MOVE</Key>
      <Name>Move</Name>
      <ForceAbilities>
        <CharForceAbility><Key>MOVEBASIC</Key><Purchased>true</Purchased></CharForceAbility>
        <CharForceAbility><Key>MOVERANGE</Key><Purchased>true</Purchased></CharForceAbility>
        <CharForceAbility><Key>MOVERANGE</Key><Purchased>true</Purchased></CharForceAbility>
        <CharForceAbility><Key>MOVECONTROL1</Key><Purchased>true</Purchased></CharForceAbility>
        <CharForceAbility><Key>MOVESTRENGTH</Key></CharForceAbility>
      </ForceAbilities>
    </CharForcePower>
    <CharForcePower>
      <Key>SENSE</Key>
      <Name>Sense</Name>
      <ForceAbilities><CharForceAbility><Key>SENSEBASIC</Key></CharForceAbility></ForceAbilities>
    </CharForcePower>
  </ForcePowers>
  <Skills>
    <CharSkill><Key>LTSABER</Key><isCareer>true</isCareer><CharKeyOverride>INT</CharKeyOverride><Rank><CareerRanks>1</CareerRanks><PurchasedRanks>1</PurchasedRanks></Rank></CharSkill>
    <CharSkill><Key>RANGLT</Key><Rank><PurchasedRanks>2</PurchasedRanks><NonCareerRanks>2</NonCareerRanks></Rank></CharSkill>
    <CharSkill><Key>COOL</Key><isCareer>false</isCareer><Rank /></CharSkill>
    <CharSkill><Key>SABACC</Key><Rank><PurchasedRanks>1</PurchasedRanks></Rank></CharSkill>
  </Skills>
  <Obligations>
    <CharObligation><Name>Debt</Name><Size>10</Size><Notes>Owes a [B]Hutt[b].</Notes></CharObligation>
  </Obligations>
  <Experience>
    <ExperienceRanks><SpeciesRanks>100</SpeciesRanks><PurchasedRanks>50</PurchasedRanks></ExperienceRanks>
    <UsedExperience>145</UsedExperience>
  </Experience>
  <Attributes>
    <SoakValue><StartingRanks>3</StartingRanks><PurchasedRanks>1</PurchasedRanks></SoakValue>
    <WoundThreshold><StartingRanks>3</StartingRanks><SpeciesRanks>10</SpeciesRanks></WoundThreshold>
    <StrainThreshold><StartingRanks>6</StartingRanks><SpeciesRanks>11</SpeciesRanks></StrainThreshold>
    <DefenseMelee><TalentRanks>1</TalentRanks></DefenseMelee>
    <ForceRating><TalentRanks>2</TalentRanks></ForceRating>
  </Attributes>
  <Species><SpeciesKey>TWI</SpeciesKey></Species>
  <Career><CareerKey>GUARD</CareerKey></Career>
  <Weapons>
    <CharWeapon><ItemKey>BLASTPIS</ItemKey><Count>2</Count><Rename>Old Faithful</Rename></CharWeapon>
    <CharWeapon>
      <ItemKey />
      <CustomWeap><Name>Her mother’s hilt</Name><SkillKey>LTSABER</SkillKey><RangeValue>wrEngaged</RangeValue><Encumbrance>1</Encumbrance></CustomWeap>
      <PurchasedAttachments>
        <CharItemAttachment>
          <AttachKey>ILUM</AttachKey>
          <AllMods>
            <Mod><Key>DAMADD</Key><Count>2</Count></Mod>
            <Mod><Key>DAMSET</Key><Count>6</Count></Mod>
            <Mod><Key>CRITSET</Key><Count>2</Count></Mod>
            <Mod><Key>CRITSUB</Key><Count>1</Count></Mod>
            <Mod><Key>BREACH</Key><Count>1</Count><QualSet>true</QualSet></Mod>
            <Mod><Key>SUNDER</Key></Mod>
          </AllMods>
        </CharItemAttachment>
      </PurchasedAttachments>
    </CharWeapon>
    <CharWeapon><ItemKey>ZAPPER</ItemKey></CharWeapon>
  </Weapons>
  <Armor><CharArmor><ItemKey>HC</ItemKey><Equipped>true</Equipped></CharArmor></Armor>
  <Gear>
    <CharGear><ItemKey>STIMPACK</ItemKey><Count>3</Count></CharGear>
    <CharGear><ItemKey>DATAPAD</ItemKey><Count>1</Count></CharGear>
  </Gear>
  <Vehicles><CharVehicle><Name>The Late Heron</Name></CharVehicle></Vehicles>
  <NPCs>
    <CharNPC>
      <Name>R9-B0</Name>
      <Skills><CharSkill><Key>MECH</Key><Rank><PurchasedRanks>4</PurchasedRanks></Rank></CharSkill></Skills>
      <Credits>7</Credits>
    </CharNPC>
  </NPCs>
  <Story>She left Ryloth
in a hurry.</Story>
  <Credits>1250</Credits>
  <Morality>
    <MoralityPairs><MoralityPair><StrengthKey>BRAVERY</StrengthKey><WeaknessKey>ANGER</WeaknessKey></MoralityPair></MoralityPairs>
    <MoralityValue>62</MoralityValue>
  </Morality>
  <Portrait></Portrait>
</Character>
